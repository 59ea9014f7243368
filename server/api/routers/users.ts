import * as z from 'zod';
import { tokenOrder } from '@/server/api/inputs';
import { procedure, router } from '@/server/api/trpc';
import { emailSchema, passwordSchema } from '@/server/domain/access/account';
import { ROLES } from '@/server/domain/access/role';
import { createToken } from '@/server/services/accounts/manage-tokens';
import {
  addUser,
  removeUser,
  setPassword,
  setRole,
  showUsers,
} from '@/server/services/accounts/manage-users';

const userRef = z.object({ email: emailSchema });
const role = z.enum(ROLES);

export const usersRouter = router({
  list: procedure.query(({ ctx }) => showUsers(ctx.app)),

  add: procedure
    .input(userRef.extend({ role, password: passwordSchema }))
    .mutation(({ ctx, input }) => addUser(ctx.app, ctx.actor, input)),

  setRole: procedure
    .input(userRef.extend({ role }))
    .mutation(({ ctx, input }) => setRole(ctx.app, ctx.actor, input)),

  setPassword: procedure
    .input(userRef.extend({ password: passwordSchema }))
    .mutation(({ ctx, input }) => setPassword(ctx.app, ctx.actor, input)),

  createToken: procedure
    .input(userRef.extend(tokenOrder.shape))
    .mutation(({ ctx, input }) => createToken(ctx.app, ctx.caller, input)),

  remove: procedure
    .input(userRef)
    .mutation(({ ctx, input }) => removeUser(ctx.app, ctx.actor, input.email)),
});
