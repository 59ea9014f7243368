import * as z from 'zod';
import { procedure, router } from '@/server/api/trpc';
import { savedAnswersSchema } from '@/server/domain/reviews/saved-answer';
import { exportRun, readTree } from '@/server/services/export/export-run';
import { exportSarif } from '@/server/services/export/export-sarif';
import {
  listBranches,
  readFirstPage,
  readPage,
  REVIEWS_PER_PAGE,
} from '@/server/services/export/read-pages';
import { exportAnswers, importAnswers } from '@/server/services/export/saved-answers';
import { importReviews } from '@/server/services/import/import-reviews';

const upload = z
  .object({ name: z.string().min(1).max(4096), base64: z.string() })
  .transform(({ name, base64 }) => ({ name, bytes: Buffer.from(base64, 'base64') }));

const page = z
  .array(z.object({ name: z.string(), runId: z.string(), key: z.string() }))
  .max(REVIEWS_PER_PAGE);

export const reviewsRouter = router({
  export: procedure
    .input(z.object({ runId: z.string(), out: z.string().min(1) }))
    .mutation(({ ctx, input }) => exportRun(ctx.app, input)),

  tree: procedure
    .input(z.object({ runId: z.string() }))
    .query(({ ctx, input }) => readTree(ctx.app, input.runId)),

  branches: procedure
    .input(z.object({ repositoryId: z.string() }))
    .query(({ ctx, input }) => listBranches(ctx.app, input.repositoryId)),

  firstPage: procedure
    .input(z.object({ repositoryId: z.string(), branch: z.string() }))
    .query(({ ctx, input }) => readFirstPage(ctx.app, input)),

  page: procedure.input(page).query(({ ctx, input }) => readPage(ctx.app, input)),

  sarif: procedure
    .input(z.object({ runId: z.string() }))
    .query(({ ctx, input }) => exportSarif(ctx.app, input.runId)),

  answers: procedure
    .input(z.object({ repositoryId: z.string() }))
    .query(({ ctx, input }) => exportAnswers(ctx.app, input.repositoryId)),

  addAnswers: procedure
    .input(z.object({ repositoryId: z.string(), answers: savedAnswersSchema }))
    .mutation(({ ctx, input }) => importAnswers(ctx.app, input)),

  import: procedure
    .input(z.object({ repositoryId: z.string(), files: z.array(upload).min(1) }))
    .mutation(({ ctx, input }) => importReviews(ctx.app, ctx.actor, input)),
});
