import * as z from 'zod';
import { procedure, router } from '@/server/api/trpc';
import { checkSchema, setupSchema } from '@/server/domain/settings/commands';
import { showTryout } from '@/server/services/tryouts/show-tryout';
import {
  cancelTryout,
  confirmTryout,
  discardTryout,
  startTryout,
  tryUnconfined,
} from '@/server/services/tryouts/try-commands';

const repositoryRef = z.object({ repositoryId: z.string() });
const tryoutRef = repositoryRef.extend({ tryoutId: z.string() });
const commands = repositoryRef.extend({
  setup: z.array(setupSchema),
  checks: z.array(checkSchema).min(1, 'Give at least one check'),
});

export const tryoutsRouter = router({
  get: procedure
    .input(repositoryRef)
    .query(({ ctx, input }) => showTryout(ctx.app, input.repositoryId)),

  start: procedure
    .input(commands)
    .mutation(({ ctx, input }) => startTryout(ctx.app, ctx.actor, input)),

  withoutSandbox: procedure
    .input(tryoutRef)
    .mutation(({ ctx, input }) => tryUnconfined(ctx.app, ctx.actor, input)),

  cancel: procedure.input(tryoutRef).mutation(({ ctx, input }) => cancelTryout(ctx.app, input)),

  discard: procedure.input(tryoutRef).mutation(({ ctx, input }) => discardTryout(ctx.app, input)),

  confirm: procedure
    .input(tryoutRef)
    .mutation(({ ctx, input }) => confirmTryout(ctx.app, ctx.actor, input)),
});
