import * as z from 'zod';
import type { Tool } from '@/server/agents/model';
import type { WorkContext } from '@/server/agents/work-context';
import { describeCounts, titleOf, type TestResult } from '@/server/domain/runs/test-results';
import type { Draft } from '@/server/git/patches/draft';
import { differences, treeOf } from '@/server/git/patches/patches';
import { limitChecks, type CheckResult } from '@/server/workspace/checks';
import { describeExit } from '@/server/workspace/commands';
import { compareRuns, type RunComparison } from '@/server/workspace/tests/compare-runs';
import { checkBefore, checkTree } from '@/server/workspace/tests/remembered-runs';

const MOST_NAMED = 20;

function named(label: string, tests: TestResult[]): string[] {
  const rest = tests.length - MOST_NAMED;
  return [
    ...tests.slice(0, MOST_NAMED).map((test) => `${label}: ${titleOf(test)}`),
    ...(rest > 0 ? [`${label}: ${rest} more`] : []),
  ];
}

function describeCheck(result: CheckResult, found: RunComparison): string {
  const own = new Set(result.tests);
  const broken = found.broken.filter((test) => own.has(test));
  const old = found.old.filter((test) => own.has(test));
  const isUnjudged = found.unjudged.includes(result);
  // The output of old failures alone would only invite a try at them.
  const isAllOld =
    old.length > 0 && broken.length === 0 && !isUnjudged && !found.newlyFailing.includes(result);
  return [
    describeExit(result),
    ...(result.tests ? [describeCounts(result.tests)] : []),
    ...named('Failed', broken),
    ...named('Failed before your edits too, not your concern', old),
    ...(isUnjudged ? ['It failed before your edits too. Only what you add is your concern.'] : []),
    isAllOld ? 'Nothing fails here that did not fail before.' : result.output,
  ].join('\n');
}

/** Before any edit every check runs, so that the model can see how things stand. */
async function checkEdits(context: WorkContext, base: string, commit: string): Promise<string> {
  const changed = (await differences(context.repo, base, commit)).map(({ path }) => path);
  const limited = changed.length > 0 ? limitChecks(context, changed) : context;
  if (limited.config.checks.length === 0) return 'No check covers the files that you changed.';
  const before = await checkBefore(limited, base);
  const tree = await treeOf(context.repo, commit);
  const request = { tree, parent: base, label: "Fixer's checks", before };
  const after = changed.length > 0 ? await checkTree(limited, request) : before;
  const setup = after.setup.map((step) => ({ ...step, tests: null }));
  const found = compareRuns(before, { ...after, setup }, changed);
  return [
    ...[...setup.filter(({ passed }) => !passed), ...after.checks].map((result) =>
      describeCheck(result, found),
    ),
    named('Passed before your edits, and no longer runs', found.vanished).join('\n'),
  ]
    .filter(Boolean)
    .join('\n\n');
}

/** It takes no input, so the configured lines are the only commands a model can cause to run. */
export function checksTool(context: WorkContext, base: string, draft: Draft): Tool {
  return {
    name: 'run_checks',
    description: "Runs the repository's setup and checks on a fresh copy with your edits.",
    input: z.object({}),
    hasOwnLimit: true,
    run: async () => checkEdits(context, base, await draft.commit()),
  };
}
