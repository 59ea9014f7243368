import * as z from 'zod';
import { procedure, router } from '@/server/api/trpc';
import { PERIODS } from '@/server/domain/insights/period';
import { showInsights } from '@/server/services/insights/show-insights';

export const insightsRouter = router({
  get: procedure
    .input(z.object({ repositoryId: z.string().min(1).nullable(), period: z.enum(PERIODS) }))
    .query(({ ctx, input }) => showInsights(ctx.app, input)),
});
