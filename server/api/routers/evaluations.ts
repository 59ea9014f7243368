import * as z from 'zod';
import { procedure, router } from '@/server/api/trpc';
import { DEFAULT_CASES, MOST_CASES } from '@/server/domain/evaluation/evaluation';
import { configLayerSchema } from '@/server/domain/settings/config';
import {
  latestEvaluation,
  pollEvaluation,
  prepareEvaluation,
  startEvaluation,
  stopEvaluation,
} from '@/server/services/evaluations/evaluate';

const repositoryRef = z.object({ repositoryId: z.string() });
const jobRef = repositoryRef.extend({ jobId: z.string() });
const order = repositoryRef.extend({
  cases: z.int().min(1).max(MOST_CASES).default(DEFAULT_CASES),
  config: configLayerSchema.default({}),
  fresh: z.boolean().default(false),
  estimateOnly: z.boolean().default(false),
});

export const evaluationsRouter = router({
  latest: procedure
    .input(z.object({ repositoryId: z.string().min(1).nullable() }))
    .query(({ ctx, input }) => latestEvaluation(ctx.app, input.repositoryId)),

  prepare: procedure.input(order).mutation(({ ctx, input }) => prepareEvaluation(ctx.app, input)),

  start: procedure
    .input(jobRef)
    .mutation(({ ctx, input }) => startEvaluation(ctx.app, ctx.actor, input)),

  poll: procedure
    .input(jobRef.extend({ after: z.int().min(0) }))
    .query(({ ctx, input }) => pollEvaluation(ctx.app, input)),

  stop: procedure
    .input(repositoryRef)
    .mutation(({ ctx, input }) => stopEvaluation(ctx.app, input.repositoryId)),
});
