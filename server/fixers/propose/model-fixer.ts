import { z } from 'zod';
import type { Model, Tool } from '@/server/agents/model';
import { editTools } from '@/server/agents/tools/edit-tools';
import { snapshotTools } from '@/server/agents/tools/read-tools';
import type { WorkContext } from '@/server/agents/work-context';
import { describeCounts, titleOf } from '@/server/domain/runs/test-results';
import { Draft } from '@/server/git/patches/draft';
import { differences, treeOf } from '@/server/git/patches/patches';
import { NoAnswerError, TooLargeError } from '@/server/models/model-errors';
import { limitChecks, type CheckResult } from '@/server/workspace/checks';
import { describeExit } from '@/server/workspace/commands';
import { failedTests } from '@/server/workspace/tests/flakes';
import { checkTree } from '@/server/workspace/tests/remembered-runs';
import { fixInstructions, fixPrompt } from './fix-prompt';
import type { Fixer } from './fixer';

const MOST_FAILURES = 20;

function describeCheck(result: CheckResult): string {
  const failures = failedTests(result).slice(0, MOST_FAILURES);
  return [
    describeExit(result),
    ...(result.tests ? [describeCounts(result.tests)] : []),
    ...failures.map((test) => `Failed: ${titleOf(test)}`),
    result.output,
  ].join('\n');
}

/** Before any edit every check runs, so that the model can see how things stand. */
async function checkEdits(context: WorkContext, base: string, commit: string): Promise<string> {
  const changed = (await differences(context.repo, base, commit)).map(({ path }) => path);
  const limited = changed.length > 0 ? limitChecks(context, changed) : context;
  if (limited.config.checks.length === 0) return 'No check covers the files that you changed.';
  const tree = await treeOf(context.repo, commit);
  const { setup, checks } = await checkTree(limited, {
    tree,
    parent: base,
    label: "Fixer's checks",
  });
  const failedSetup = setup
    .filter(({ passed }) => !passed)
    .map((step) => ({ ...step, tests: null }));
  return [...failedSetup, ...checks].map(describeCheck).join('\n\n');
}

/** It takes no input, so the configured lines are the only commands a model can cause to run. */
function checksTool(context: WorkContext, base: string, draft: Draft): Tool {
  return {
    name: 'run_checks',
    description: "Runs the repository's setup and checks on a fresh copy with your edits.",
    input: z.object({}),
    hasOwnLimit: true,
    run: async () => checkEdits(context, base, await draft.commit()),
  };
}

export function modelFixer(model: Model): Fixer {
  return {
    name: model.id,
    async fix(context, { base, message, say }) {
      const draft = new Draft(context.repo, base);
      const checks = context.config.checks.length > 0 ? [checksTool(context, base, draft)] : [];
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
