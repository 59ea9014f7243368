import { z } from 'zod';
import { procedure, router } from '@/server/api/trpc';
import { configLayerSchema } from '@/server/domain/settings/config';
import { addRepository } from '@/server/services/repositories/add-repository';
import { createExample } from '@/server/services/repositories/create-example';
import {
  describeRepository,
  showRepositories,
} from '@/server/services/repositories/describe-repository';
import { trustSettings } from '@/server/services/settings/trust-settings';

const repositoryRef = z.object({ repositoryId: z.string() });

export const repositoriesRouter = router({
  list: procedure.query(({ ctx }) => showRepositories(ctx.app)),

  get: procedure
    .input(repositoryRef.extend({ ref: z.string().optional() }))
    .query(({ ctx, input }) => describeRepository(ctx.app, input)),

  add: procedure
    .input(z.object({ source: z.string().trim().min(1, 'Give a path or a clone URL') }))
    .mutation(({ ctx, input }) => addRepository(ctx.app, input.source)),

  trust: procedure
    .input(repositoryRef.extend({ values: configLayerSchema }))
    .mutation(({ ctx, input }) => trustSettings(ctx.app, ctx.actor, input)),

  createExample: procedure.mutation(({ ctx }) => createExample(ctx.app, ctx.actor)),
});
