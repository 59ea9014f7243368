import * as z from 'zod';
import { procedure, router } from '@/server/api/trpc';
import { withReports } from '@/server/api/uploads/attachments';
import {
  connectRepository,
  disconnectRepository,
  showConnection,
  testAccess,
} from '@/server/services/pull-requests/connect-repository';
import { listPulls } from '@/server/services/pull-requests/list-pulls';
import {
  locatePull,
  pullProgress,
  reviewPull,
  reviewPullAt,
} from '@/server/services/pull-requests/review-pull';
import { reviewOrder } from './runs';

const repositoryRef = z.object({ repositoryId: z.string() });
const topic = z.object({ topicId: z.string() });
const url = z.string().trim().min(1, 'Give its address').max(2000);

const urlOrder = reviewOrder
  .pick({ reviewers: true, config: true, attachments: true, intent: true })
  .extend({ url, post: z.boolean().default(false), isAsked: z.boolean().default(true) });

export const pullsRouter = router({
  connection: procedure
    .input(repositoryRef)
    .query(({ ctx, input }) => showConnection(ctx.app, input.repositoryId)),

  testAccess: procedure
    .input(z.object({ url }))
    .mutation(({ ctx, input }) => testAccess(ctx.app, input.url)),

  connect: procedure
    .input(repositoryRef.extend({ url }))
    .mutation(({ ctx, input }) => connectRepository(ctx.app, ctx.actor, input)),

  disconnect: procedure
    .input(repositoryRef)
    .mutation(({ ctx, input }) => disconnectRepository(ctx.app, ctx.actor, input.repositoryId)),

  list: procedure
    .input(z.object({ repositoryId: z.string().nullable() }))
    .query(({ ctx, input }) => listPulls(ctx.app, input.repositoryId)),

  review: procedure
    .input(topic)
    .mutation(({ ctx, input }) => reviewPull(ctx.app, ctx.actor, input.topicId)),

  reviewAt: procedure.input(urlOrder).mutation(({ ctx, input }) =>
    reviewPullAt(ctx.app, ctx.actor, {
      ...withReports(input, ctx.uploads),
      mayAdd: ctx.caller.role === 'admin',
    }),
  ),

  locate: procedure.input(z.object({ url })).mutation(async ({ ctx, input }) => {
    const { repository, facts } = await locatePull(ctx.app, input.url, true);
    return { source: repository.path, subject: facts.url };
  }),

  progress: procedure.input(topic).query(({ ctx, input }) => pullProgress(ctx.app, input.topicId)),
});
