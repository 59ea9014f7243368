import { isFailed, type TestResult } from '@/server/domain/runs/test-results';
import { checksOf, type CheckResult } from '@/server/workspace/checks';
import { confirmOn, failedTests } from '@/server/workspace/tests/flakes';
import { remembered } from '@/server/workspace/tests/remembered-runs';
import { runCheck, runChosenTests, type Bench } from '@/server/workspace/tests/run-check';
import type { Selection } from '@/server/workspace/tests/selection';
import { passingIn, type Subject } from './subject';

/** What the checks made of code that was broken on purpose. */
export type Reaction =
  /** The ids of the tests that failed. None where they ran for ever. */
  | { kind: 'noticed'; tests: string[] }
  /** It does not build or load, which says nothing of the tests. */
  | { kind: 'unbuilt' }
  | { kind: 'unnoticed'; command: string; passed: number };

const UNBUILT = { kind: 'unbuilt' } as const;
/** A broken test that passes again has noticed too. */
const MENDED: Reaction = { kind: 'noticed', tests: [] };
const PATIENCE = { times: 3, seconds: 15 };

/** The seconds after which a check on broken code is taken to run for ever. */
export function patienceFor({ head }: Subject): number {
  const slowest = Math.max(...head.checks.map(({ milliseconds }) => milliseconds)) / 1000;
  return Math.ceil(slowest * PATIENCE.times + PATIENCE.seconds);
}

function reactionTo(result: CheckResult, usual: CheckResult, isWhole: boolean): Reaction | null {
  if (usual.tests === null) return usual.passed && !result.passed ? UNBUILT : null;
  if (result.timedOut) return { kind: 'noticed', tests: [] };
  const statuses = new Map(usual.tests.map(({ id, status }) => [id, status]));
  const failures = failedTests(result).filter(({ id }) => statuses.get(id) !== 'failed');
  const tests = failures.filter(({ unloaded }) => !unloaded).map(({ id }) => id);
  if (tests.length > 0) return { kind: 'noticed', tests };
  const hasFailed = isWhole && usual.passed && !result.passed;
  return failures.length > 0 || result.tests === null || hasFailed ? UNBUILT : null;
}

async function react(
  { head, broken }: Subject,
  bench: Bench,
  likely: Selection[] | null,
): Promise<Reaction | null> {
  const checks = checksOf(bench.context);
  const last = likely?.findLastIndex(({ tests, relatedTo }) => tests.length > 0 || relatedTo);
  // A check without tests runs too, since it may build what a later one tests.
  for (const [at, usual] of head.checks.slice(0, (last ?? Infinity) + 1).entries()) {
    const [check, chosen] = [checks[at], usual.tests && likely?.[at]];
    if (!check || (chosen?.tests.length === 0 && !chosen.relatedTo)) continue;
    const result = await (chosen ? runChosenTests(bench, check, chosen) : runCheck(bench, check));
    const isMended = result.tests?.some(({ id, status }) => status === 'passed' && broken.has(id));
    const reaction = isMended ? MENDED : reactionTo(result, usual, !chosen);
    if (reaction) return reaction;
  }
  return null;
}

/** Tries the likely tests first. That none notices is said only once every check has passed. */
export function tryVariant(subject: Subject, tree: string, likely: Selection[]): Promise<Reaction> {
  const { context, head, lab } = subject;
  const passing = passingIn(head);
  const chosen = likely.flatMap(({ tests }) => tests).length;
  const isWorthIt = chosen < passing.flat().length / 2;
  const work = async (bench: Bench): Promise<Reaction> =>
    (isWorthIt ? await react(subject, bench, likely) : null) ??
    (await react(subject, bench, null)) ?? {
      kind: 'unnoticed',
      command: head.checks.find(({ tests }) => tests?.length)?.line ?? '',
      passed: passing.flat().length,
    };
  return remembered(
    context,
    { tree, what: 'reaction' },
    async () => (await lab.on(tree, work, patienceFor(subject))) ?? UNBUILT,
  );
}

/** For each check, those of the chosen tests that fail twice on a variant. Null if they did not run. */
export function failuresOn(
  { context, lab }: Subject,
  tree: string,
  chosen: TestResult[][],
): Promise<TestResult[][] | null> {
  const wanted = chosen.slice(0, chosen.findLastIndex((tests) => tests.length > 0) + 1);
  const what = ['failures', wanted.map((tests) => tests.map(({ id }) => id))];
  return remembered(context, { tree, what }, async () => {
    const selections = wanted.map((tests) => ({ tests }));
    const results = await lab.on(tree, (bench) => confirmOn(bench, selections));
    const hasRun = ({ tests, timedOut }: CheckResult, at: number): boolean =>
      wanted[at]?.length === 0 || (!timedOut && Boolean(tests?.length));
    return results?.every(hasRun)
      ? results.map(({ tests }) => tests?.filter(isFailed) ?? [])
      : null;
  });
}
