import * as z from 'zod';
import { tokenOrder } from '@/server/api/inputs';
import { procedure, router } from '@/server/api/trpc';
import { FixpointError } from '@/server/domain/errors';
import { createToken, revokeToken, showTokens } from '@/server/services/accounts/manage-tokens';

export const accountRouter = router({
  me: procedure.query(({ ctx: { caller } }) => ({
    kind: caller.kind,
    role: caller.role,
    actor: caller.actor,
  })),

  tokens: procedure.query(({ ctx }) => showTokens(ctx.app, ctx.caller)),

  createToken: procedure.input(tokenOrder).mutation(({ ctx: { app, caller }, input }) => {
    if (caller.kind === 'local') {
      throw new FixpointError(
        'bad_input',
        'A token belongs to an account. Name one with "fixpoint token add EMAIL NAME".',
      );
    }
    return createToken(app, caller, { ...input, email: caller.email });
  }),

  revokeToken: procedure
    .input(z.object({ id: z.string() }))
    .mutation(({ ctx, input }) => revokeToken(ctx.app, ctx.caller, input.id)),
});
