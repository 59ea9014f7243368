import { z } from 'zod';
import { reason, runRef } from '@/server/api/inputs';
import { procedure, router } from '@/server/api/trpc';
import { PRIORITIES } from '@/server/domain/findings/priority';
import {
  dismissFindings,
  reopenFindings,
  setPriority,
  undoDecisions,
} from '@/server/services/triage/triage';

const selection = runRef.extend({ findings: z.array(z.string()).min(1) });

export const findingsRouter = router({
  dismiss: procedure
    .input(selection.extend({ reason }))
    .mutation(({ ctx, input }) => dismissFindings(ctx.app, ctx.actor, input)),

  reopen: procedure
    .input(selection.extend({ asTask: z.boolean().optional() }))
    .mutation(({ ctx, input }) => reopenFindings(ctx.app, ctx.actor, input)),

  undo: procedure
    .input(z.object({ decisions: z.array(z.int32()).min(1) }))
    .mutation(({ ctx, input }) => undoDecisions(ctx.app, ctx.actor, input.decisions)),
  setPriority: procedure
    .input(selection.extend({ priority: z.enum(PRIORITIES) }))
    .mutation(({ ctx, input }) => setPriority(ctx.app, ctx.actor, input)),
});
