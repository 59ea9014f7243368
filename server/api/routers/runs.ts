import { tracked } from '@trpc/server';
import * as z from 'zod';
import { guidance, reason, runRef } from '@/server/api/inputs';
import { procedure, router } from '@/server/api/trpc';
import { sentReport, withReports } from '@/server/api/uploads/attachments';
import { runListSchema } from '@/server/domain/list-filters';
import { REVIEW_TYPES } from '@/server/domain/reviews/review-type';
import { inboxPagesSchema } from '@/server/domain/runs/inbox-groups';
import { OBJECTION_KINDS } from '@/server/domain/runs/objections';
import { configLayerSchema } from '@/server/domain/settings/config';
import { countWaiting, showInbox } from '@/server/services/browse/inbox';
import { browseRuns } from '@/server/services/browse/lists';
import { showRun } from '@/server/services/browse/run-page';
import { sendNow, showUndelivered } from '@/server/services/deliveries/unsent';
import { followRun, pollRun, readLog } from '@/server/services/live/event-stream';
import { watchChanges } from '@/server/services/live/watch-changes';
import { acceptAttempt } from '@/server/services/runs/accept-attempt';
import { approveFix } from '@/server/services/runs/approve-fix';
import { cancelRun } from '@/server/services/runs/cancel-run';
import { reportRun } from '@/server/services/runs/json-report';
import { planFix } from '@/server/services/runs/plan-fix';
import { pushFix, unpushedFix } from '@/server/services/runs/push-fix';
import { requestApply } from '@/server/services/runs/request-apply';
import { requestChecks } from '@/server/services/runs/request-checks';
import { retryRun } from '@/server/services/runs/retry-run';
import { reviewAgain, warnBeforeReview } from '@/server/services/runs/review-again';
import { startReview } from '@/server/services/runs/start-review';
import { takeByHand } from '@/server/services/runs/take-by-hand';
import { waiveRun } from '@/server/services/triage/waive-run';

const name = z.string().trim().min(1);

export const reviewOrder = z.object({
  source: name,
  base: name.optional(),
  head: name.optional(),
  uncommitted: z.boolean().optional(),
  reviewers: z.array(z.enum(REVIEW_TYPES)).min(1).optional(),
  config: configLayerSchema.optional(),
  attachments: z.array(sentReport).optional(),
  intent: guidance.optional(),
  prNumber: z.int32().positive().optional(),
});

const allow = z.array(z.enum(OBJECTION_KINDS)).optional();
const outboxPage = z.object({ repositoryId: name.optional(), runId: name.optional() });
const eventNumber = z.int32().min(0);

export const runsRouter = router({
  start: procedure
    .input(reviewOrder)
    .mutation(({ ctx, input }) => startReview(ctx.app, ctx.actor, withReports(input, ctx.uploads))),

  warnBeforeStart: procedure
    .input(reviewOrder.pick({ source: true, head: true }))
    .query(({ ctx, input }) => warnBeforeReview(ctx.app, input)),
  reviewAgain: procedure
    .input(runRef)
    .mutation(({ ctx, input }) => reviewAgain(ctx.app, ctx.actor, input.runId)),
  inbox: procedure
    .input(z.object({ pages: inboxPagesSchema.optional() }).optional())
    .query(({ ctx, input }) => showInbox(ctx.app, input?.pages)),
  waiting: procedure.query(({ ctx }) => countWaiting(ctx.app)),

  list: procedure.input(runListSchema).query(({ ctx, input }) => browseRuns(ctx.app, input)),

  changes: procedure.subscription(({ ctx, signal }) => watchChanges(ctx.app, signal)),

  get: procedure.input(runRef).query(({ ctx, input }) => showRun(ctx.app, input.runId)),

  report: procedure.input(runRef).query(({ ctx, input }) => reportRun(ctx.app, input.runId)),

  plan: procedure.input(runRef).query(({ ctx, input }) => planFix(ctx.app, input.runId)),

  log: procedure
    .input(runRef.extend({ after: eventNumber }))
    .query(({ ctx, input }) => readLog(ctx.app, input)),

  poll: procedure
    .input(runRef.extend({ after: eventNumber }))
    .query(({ ctx, input }) => pollRun(ctx.app, input)),

  events: procedure
    .input(
      runRef.extend({
        lastEventId: z
          .string()
          .regex(/^\d{1,9}$/)
          .nullish(),
      }),
    )
    .subscription(async function* ({ ctx, input, signal }) {
      const cursor = { runId: input.runId, after: Number(input.lastEventId ?? 0) };
      for await (const event of followRun(ctx.app, cursor, signal)) {
        yield tracked(String(event.number), event);
      }
    }),

  approve: procedure
    .input(
      runRef.extend({
        tasks: z.array(name).min(1).optional(),
        guidance: guidance.optional(),
        allow,
      }),
    )
    .mutation(({ ctx, input }) => approveFix(ctx.app, ctx.actor, input)),

  applyFix: procedure
    .input(runRef)
    .mutation(({ ctx, input }) => requestApply(ctx.app, ctx.actor, input)),

  unpushed: procedure.input(runRef).query(({ ctx, input }) => unpushedFix(ctx.app, input.runId)),

  push: procedure
    .input(runRef.pick({ runId: true }))
    .mutation(({ ctx, input }) => pushFix(ctx.app, ctx.actor, input.runId)),

  undelivered: procedure
    .input(outboxPage)
    .query(({ ctx, input }) => showUndelivered(ctx.app, input)),

  sendNow: procedure.input(outboxPage).mutation(({ ctx, input }) => sendNow(ctx.app, input)),

  check: procedure
    .input(runRef)
    .mutation(({ ctx, input }) => requestChecks(ctx.app, ctx.actor, input)),

  cancel: procedure
    .input(runRef)
    .mutation(({ ctx, input }) => cancelRun(ctx.app, ctx.actor, input)),

  retry: procedure
    .input(
      runRef.extend({
        attempts: z.int().min(1).max(20).optional(),
        guidance: guidance.optional(),
        allow,
      }),
    )
    .mutation(({ ctx, input }) => retryRun(ctx.app, ctx.actor, input)),

  accept: procedure
    .input(runRef.extend({ reason, attempt: z.int32().positive().optional() }))
    .mutation(({ ctx, input }) => acceptAttempt(ctx.app, ctx.actor, input)),

  takeByHand: procedure
    .input(runRef)
    .mutation(({ ctx, input }) => takeByHand(ctx.app, ctx.actor, input)),

  waive: procedure
    .input(
      runRef.extend({
        reason,
        keepFixes: z.boolean().optional(),
        findings: z.array(name).optional(),
      }),
    )
    .mutation(({ ctx, input }) => waiveRun(ctx.app, ctx.actor, input)),
});
