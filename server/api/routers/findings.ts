import { z } from 'zod';
import { reason, runRef } from '@/server/api/inputs';
import { procedure, router } from '@/server/api/trpc';
import { PRIORITIES } from '@/server/domain/findings/priority';
import { dismissFindings } from '@/server/services/triage/dismiss-findings';
import { reopenFindings } from '@/server/services/triage/reopen-findings';
import { setPriority } from '@/server/services/triage/set-priority';

const selection = runRef.extend({ findings: z.array(z.string()).min(1) });

export const findingsRouter = router({
  dismiss: procedure
    .input(selection.extend({ reason }))
    .mutation(({ ctx, input }) => dismissFindings(ctx.app, ctx.actor, input)),

  reopen: procedure
    .input(selection.extend({ asTask: z.boolean().optional() }))
    .mutation(({ ctx, input }) => reopenFindings(ctx.app, ctx.actor, input)),

  setPriority: procedure
    .input(selection.extend({ priority: z.enum(PRIORITIES) }))
    .mutation(({ ctx, input }) => setPriority(ctx.app, ctx.actor, input)),
});
