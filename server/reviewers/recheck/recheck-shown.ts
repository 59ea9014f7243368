import type { WorkContext } from '@/server/agents/work-context';
import { isTestPath, servesTests } from '@/server/code/tests/test-paths';
import { showsGap, type Demonstration } from '@/server/domain/findings/demonstration';
import { nameTests } from '@/server/domain/runs/test-results';
import {
  applyPatch,
  differences,
  draftCommit,
  replay,
  takeFiles,
  treeOf,
} from '@/server/git/patches/patches';
import type { CheckRun } from '@/server/workspace/checks';
import { failedTests, runAndConfirm } from '@/server/workspace/tests/flakes';
import { judgeByChecks } from '@/server/workspace/tests/judge-by-checks';
import { checkBefore, checkTree } from '@/server/workspace/tests/remembered-runs';
import type { Judgement } from './fault';

interface Sides {
  before: string;
  after: string;
}

/** The fixed code with a demonstration's patch. Its tests replace whatever the fix made of them. */
async function withPatch(
  repo: string,
  { before, after }: Sides,
  patch: string,
): Promise<string | null> {
  const { tree: shown } = await applyPatch(repo, before, Buffer.from(patch));
  if (shown === null) return null;
  const paths = (await differences(repo, before, shown)).map(({ path }) => path).filter(isTestPath);
  const onto = await takeFiles(repo, after, shown, (path) => paths.includes(path));
  return (await replay(repo, { from: before, to: shown, onto })).tree;
}

async function check(context: WorkContext, sides: Sides, tree: string): Promise<CheckRun> {
  const before = await checkBefore(context, sides.before);
  return checkTree(context, {
    tree,
    parent: sides.before,
    label: 'The demonstration, with the fix',
    before,
  });
}

async function judgeFailure(
  context: WorkContext,
  sides: Sides,
  { tree, shown }: { tree: string; shown: Demonstration },
): Promise<Judgement> {
  const run = await check(context, sides, tree);
  const origin = { check: shown.command, tests: shown.tests?.map(({ id }) => id) };
  const strict = judgeByChecks({ ...origin, rule: 'weakened-test' }, run);
  if (strict.verdict === 'resolved' && shown.tests) {
    const passes = shown.tests.length === 1 ? 'passes' : 'pass';
    return {
      verdict: 'resolved',
      reason: `${nameTests(shown.tests)} failed without the fix, and ${passes} with it.`,
    };
  }
  // A file that did not load has no result of its own once it does.
  const mayHaveLoaded = strict.verdict === 'cannot_tell' && shown.kind !== 'reproduction';
  return mayHaveLoaded ? judgeByChecks({ ...origin, rule: 'broken-test' }, run) : strict;
}

async function judgeGap(context: WorkContext, sides: Sides, tree: string): Promise<Judgement> {
  const fixed = await check(context, sides, await treeOf(context.repo, sides.after));
  const passing = fixed.checks.map(
    ({ tests }) => tests?.filter(({ status }) => status === 'passed') ?? [],
  );
  const commit = await draftCommit(context.repo, tree, sides.after);
  const selections = passing
    .slice(0, passing.findLastIndex((tests) => tests.length > 0) + 1)
    .map(() => null);
  const run = await runAndConfirm(context, {
    commit,
    selections,
    label: 'The new tests, with the fault',
  });
  const ids = new Set(passing.flat().map(({ id }) => id));
  const catching = run.checks.flatMap(failedTests).filter(({ id }) => ids.has(id));
  if (catching.length === 0)
    return {
      verdict: 'not_resolved',
      reason: "With the finding's patch applied, still no test fails.",
    };
  return {
    verdict: 'resolved',
    reason: `The fault that no test noticed now fails ${nameTests(catching)}.`,
  };
}

/** A demonstration is the acceptance test of its finding's fix. */
export async function recheckShown(
  context: WorkContext,
  sides: Sides,
  shown: Demonstration,
): Promise<Judgement> {
  const { repo, config } = context;
  if (config.checks.length === 0)
    return { verdict: 'cannot_tell', reason: 'No checks are set, so its test cannot run.' };
  const patched = shown.patch ? await withPatch(repo, sides, shown.patch) : null;
  const tree = shown.kind === 'broken_test' ? await treeOf(repo, sides.after) : patched;
  if (tree === null)
    return {
      verdict: 'cannot_tell',
      reason: "The finding's patch does not apply to the fixed code.",
    };
  if (!showsGap(shown)) return judgeFailure(context, sides, { tree, shown });
  // Where the lost fix was brought back, the fault that a test must notice is the reviewed code.
  const isRestored = shown.lost_fix && tree === (await treeOf(repo, sides.after));
  const faulty = isRestored
    ? await takeFiles(repo, tree, sides.before, (path) => !servesTests(path))
    : tree;
  return judgeGap(context, sides, faulty);
}
