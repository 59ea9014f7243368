import * as z from 'zod';
import { reason, runRef } from '@/server/api/inputs';
import { procedure, router } from '@/server/api/trpc';
import { PRIORITIES } from '@/server/domain/findings/priority';
import { LONGEST_QUESTION } from '@/server/domain/findings/questions';
import { conventionPaths } from '@/server/domain/settings/conventions';
import { askReviewer } from '@/server/services/questions/ask-reviewer';
import { listQuestions, whoWouldAnswer } from '@/server/services/questions/show-questions';
import {
  dismissFindings,
  reopenFindings,
  setPriority,
  undoDecisions,
} from '@/server/services/triage/triage';

const selection = runRef.extend({ findings: z.array(z.string()).min(1) });
const convention = z.object({ paths: conventionPaths.optional() }).optional();
const oneFinding = z.object({ runId: z.string(), finding: z.string() });
const question = z
  .string()
  .trim()
  .min(1, 'Write a question')
  .max(LONGEST_QUESTION, `Shorten it to ${LONGEST_QUESTION} characters`);

export const findingsRouter = router({
  dismiss: procedure
    .input(selection.extend({ reason, convention }))
    .mutation(({ ctx, input }) => dismissFindings(ctx.app, ctx.actor, input)),

  reopen: procedure
    .input(selection.extend({ asTask: z.boolean().optional() }))
    .mutation(({ ctx, input }) => reopenFindings(ctx.app, ctx.actor, input)),

  undo: procedure
    .input(z.object({ decisions: z.array(z.int32()).min(1) }))
    .mutation(({ ctx, input }) => undoDecisions(ctx.app, ctx.actor, input.decisions)),
  setPriority: procedure
    .input(selection.extend({ priority: z.enum(PRIORITIES) }))
    .mutation(({ ctx, input }) => setPriority(ctx.app, ctx.actor, input)),

  /** Returns at once, with the question still waiting: an answer can outlast a proxy's patience. */
  ask: procedure
    .input(oneFinding.extend({ question }))
    .mutation(async ({ ctx, input }) => (await askReviewer(ctx.app, ctx.actor, input)).question),

  questions: procedure.input(oneFinding).query(({ ctx, input }) => listQuestions(ctx.app, input)),

  answerer: procedure.input(oneFinding).query(({ ctx, input }) => whoWouldAnswer(ctx.app, input)),
});
