import { z } from 'zod';
import type { Model, Tool } from '@/server/agents/model';
import { editTools } from '@/server/agents/tools/edit-tools';
import { snapshotTools } from '@/server/agents/tools/read-tools';
import type { WorkContext } from '@/server/agents/work-context';
import { Draft } from '@/server/git/patches/draft';
import { NoAnswerError, TooLargeError } from '@/server/models/model-errors';
import { runChecks } from '@/server/workspace/checks';
import { describeExit } from '@/server/workspace/commands';
import { fixInstructions, fixPrompt } from './fix-prompt';
import type { Fixer } from './fixer';

/** It takes no input, so the configured lines are the only commands a model can cause to run. */
function checksTool(context: WorkContext, draft: Draft): Tool {
  // The conversation's own deadline cannot interrupt a tool.
  const deadline = AbortSignal.timeout(context.config.timeout_seconds * 1000);
  const signal = AbortSignal.any([context.signal, deadline]);
  return {
    name: 'run_checks',
    description: "Runs the repository's setup and checks on a fresh copy with your edits.",
    input: z.object({}),
    async run() {
      try {
        const run = await runChecks({ ...context, signal }, await draft.commit(), "Fixer's checks");
        return [...run.setup.filter((result) => !result.passed), ...run.checks]
          .map((result) => `${describeExit(result)}\n${result.output}`)
          .join('\n\n');
      } catch (error) {
        if (!deadline.aborted || context.signal.aborted) throw error;
        throw new NoAnswerError('The fixer timed out while running the checks (timeout_seconds).');
      }
    },
  };
}

export function modelFixer(model: Model): Fixer {
  return {
    name: model.id,
    async fix(context, { base, message, say }) {
      const draft = new Draft(context.repo, base);
      const checks = context.config.checks.length > 0 ? [checksTool(context, draft)] : [];
      try {
        const note = await model.converse({
          system: await fixInstructions(),
          prompt: fixPrompt(message),
          tools: [...snapshotTools(draft.snapshot), ...editTools(draft), ...checks],
          answer: z.string(),
          signal: context.signal,
          onActivity: say,
        });
        return { patch: await draft.patch(), note, error: null };
      } catch (error) {
        if (!(error instanceof NoAnswerError || error instanceof TooLargeError)) throw error;
        return { patch: await draft.patch(), note: '', error: error.message };
      }
    },
  };
}
