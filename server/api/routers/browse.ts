import * as z from 'zod';
import { procedure, router } from '@/server/api/trpc';
import { findingListSchema, reviewListSchema, taskListSchema } from '@/server/domain/list-filters';
import { REVIEW_TYPES } from '@/server/domain/reviews/review-type';
import {
  browseFindings,
  browseReviews,
  browseTasks,
  suggestBranches,
} from '@/server/services/browse/lists';
import { compareReviews, showReview } from '@/server/services/browse/review-page';
import { showDiff, showFile } from '@/server/services/browse/reviewed-code';
import { showTask } from '@/server/services/browse/task-page';
import { showTopic } from '@/server/services/browse/topic-page';
import { downloadReview } from '@/server/services/export/downloads';

const byId = z.object({ id: z.string() });
const fileOfRun = z.object({ runId: z.string(), path: z.string() });

export const browseRouter = router({
  reviews: procedure
    .input(reviewListSchema)
    .query(({ ctx, input }) => browseReviews(ctx.app, input)),

  findings: procedure
    .input(findingListSchema)
    .query(({ ctx, input }) => browseFindings(ctx.app, input)),

  tasks: procedure.input(taskListSchema).query(({ ctx, input }) => browseTasks(ctx.app, input)),

  branches: procedure
    .input(reviewListSchema.pick({ repository: true }))
    .query(({ ctx, input }) => suggestBranches(ctx.app, input.repository)),

  topic: procedure.input(byId).query(({ ctx, input }) => showTopic(ctx.app, input.id)),
  review: procedure.input(byId).query(({ ctx, input }) => showReview(ctx.app, input.id)),

  changes: procedure
    .input(z.object({ earlier: z.string(), later: z.string() }))
    .query(({ ctx, input }) => compareReviews(ctx.app, input)),

  diff: procedure
    .input(fileOfRun.partial({ path: true }))
    .query(({ ctx, input }) => showDiff(ctx.app, input)),

  file: procedure.input(fileOfRun).query(({ ctx, input }) => showFile(ctx.app, input)),

  markdown: procedure
    .input(z.object({ runId: z.string(), type: z.enum(REVIEW_TYPES) }))
    .query(async ({ ctx, input }) => {
      const { name, content } = await downloadReview(ctx.app, input.runId, input.type);
      return { name, text: Buffer.from(content).toString() };
    }),

  task: procedure.input(byId).query(({ ctx, input }) => showTask(ctx.app, input.id)),
});
