import * as z from 'zod';
import { procedure, router } from '@/server/api/trpc';
import { configLayerSchema } from '@/server/domain/settings/config';
import { addRepository } from '@/server/services/repositories/add-repository';
import { createExample } from '@/server/services/repositories/create-example';
import {
  describeRepository,
  showRepositories,
} from '@/server/services/repositories/describe-repository';
import { recogniseSource } from '@/server/services/repositories/find-repository';
import { moveRepository } from '@/server/services/repositories/move-repository';
import { fetchRepository } from '@/server/services/repositories/reach-remote';
import { planRemoval, removeRepository } from '@/server/services/repositories/remove-repository';
import { renameRepository } from '@/server/services/repositories/rename-repository';
import { trustSettings, withdrawTrust } from '@/server/services/settings/trust-settings';

const repositoryRef = z.object({ repositoryId: z.string() });
const source = z.string().trim().min(1, 'Give a path or a clone URL');
const name = z
  .string()
  .trim()
  .min(1, 'Give the repository a name')
  .max(100, 'Shorten the name to 100 characters')
  .regex(/^\P{Cc}*$/u, 'Give the name on one line');

export const repositoriesRouter = router({
  list: procedure.query(({ ctx }) => showRepositories(ctx.app)),

  get: procedure
    .input(repositoryRef.extend({ ref: z.string().optional() }))
    .query(({ ctx, input }) => describeRepository(ctx.app, input)),

  add: procedure
    .input(z.object({ source }))
    .mutation(({ ctx, input }) => addRepository(ctx.app, input.source)),

  recognise: procedure
    .input(z.object({ source }))
    .query(({ ctx, input }) => recogniseSource(ctx.app, input.source)),

  fetch: procedure
    .input(repositoryRef)
    .mutation(({ ctx, input }) => fetchRepository(ctx.app, input.repositoryId)),

  rename: procedure
    .input(repositoryRef.extend({ name }))
    .mutation(({ ctx, input }) => renameRepository(ctx.app, ctx.actor, input)),

  move: procedure
    .input(repositoryRef.extend({ source, replaces: z.string().optional() }))
    .mutation(({ ctx, input }) => moveRepository(ctx.app, ctx.actor, input)),

  removal: procedure
    .input(repositoryRef)
    .query(({ ctx, input }) => planRemoval(ctx.app, input.repositoryId)),

  remove: procedure
    .input(repositoryRef)
    .mutation(({ ctx, input }) => removeRepository(ctx.app, ctx.actor, input.repositoryId)),

  trust: procedure
    .input(repositoryRef.extend({ values: configLayerSchema }))
    .mutation(({ ctx, input }) => trustSettings(ctx.app, ctx.actor, input)),

  withdrawTrust: procedure
    .input(repositoryRef)
    .mutation(({ ctx, input }) => withdrawTrust(ctx.app, ctx.actor, input.repositoryId)),

  createExample: procedure.mutation(({ ctx }) => createExample(ctx.app, ctx.actor)),
});
