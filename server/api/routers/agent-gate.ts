import * as z from 'zod';
import { guidance, runRef } from '@/server/api/inputs';
import { procedure, router } from '@/server/api/trpc';
import { agentRefSchema, hookEventSchema, workStartSchema } from '@/server/domain/agent-gate';
import { PERIODS } from '@/server/domain/insights/period';
import { configLayerSchema, TRIGGERS } from '@/server/domain/settings/config';
import { answerHook } from '@/server/services/agent-gate/hooks/answer-hook';
import { listOpenTasks } from '@/server/services/agent-gate/list-open-tasks';
import {
  latestRun,
  requestReview,
  reviewCommit,
} from '@/server/services/agent-gate/request-review';
import { showCoverage } from '@/server/services/agent-gate/show-coverage';
import {
  beginWatch,
  finishWatch,
  recordActivity,
} from '@/server/services/agent-gate/watch/watch-agent';

const folder = agentRefSchema.pick({ cwd: true });

const hookCall = z.object({
  event: hookEventSchema,
  awaited: z.string().optional(),
  deadline: z.number().optional(),
});

const watch = agentRefSchema.extend({
  beganAt: z.number().positive(),
  start: workStartSchema.optional(),
  config: configLayerSchema.optional(),
  intent: guidance.optional(),
});

const watchEnd = watch.extend({
  runId: z.string(),
  triggers: z.array(z.enum(TRIGGERS)),
  edited: z.boolean(),
  failure: z.string().nullable(),
});

const activity = runRef.extend({
  lines: z.array(z.object({ actor: z.string(), text: z.string() })).min(1),
});

export const gateRouter = router({
  hook: procedure
    .input(hookCall)
    .mutation(({ ctx, input }) => answerHook(ctx.app, input.event, input)),

  commit: procedure
    .input(folder.extend({ commit: z.string().min(1) }))
    .mutation(({ ctx, input }) => reviewCommit(ctx.app, input)),

  beginWatch: procedure.input(watch).mutation(({ ctx, input }) => beginWatch(ctx.app, input)),

  activity: procedure.input(activity).mutation(({ ctx, input }) => recordActivity(ctx.app, input)),

  finishWatch: procedure.input(watchEnd).mutation(({ ctx, input }) => finishWatch(ctx.app, input)),

  requestReview: procedure
    .input(folder.extend({ intent: guidance.optional() }))
    .mutation(({ ctx, input }) => requestReview(ctx.app, input)),

  latestRun: procedure.input(folder).query(({ ctx, input }) => latestRun(ctx.app, input.cwd)),

  openTasks: procedure.input(runRef).query(({ ctx, input }) => listOpenTasks(ctx.app, input.runId)),

  coverage: procedure
    .input(z.object({ repositoryId: z.string().min(1).nullable(), period: z.enum(PERIODS) }))
    .query(({ ctx, input }) => showCoverage(ctx.app, input)),
});
