import { isFailed, type TestResult } from '@/server/domain/runs/test-results';
import {
  checksOf,
  runEachCheck,
  withBench,
  withChecks,
  type CheckRun,
} from '@/server/workspace/checks';
import type { WorkspaceContext } from '@/server/workspace/context';
import { runCheck, runChosenTests, type Bench, type CheckResult } from './run-check';
import { hides, type Selection } from './selection';

const MOST_REPEATS = 2;

interface Request {
  commit: string;
  label: string;
}

export function failedTests(result: CheckResult | undefined): TestResult[] {
  return result?.tests?.filter(isFailed) ?? [];
}

/** The second result, with the tests marked that passed only then. */
function markFlakes(first: CheckResult, second: CheckResult): CheckResult {
  const unsteady = first.tests?.filter((test) => isFailed(test) || test.flaky) ?? [];
  const ids = new Set(unsteady.map(({ id }) => id));
  const unloaded = unsteady.filter((test) => test.unloaded);
  const mark = (test: TestResult): TestResult => {
    const hadFailed = ids.has(test.id) || unloaded.some((failure) => hides(failure, test));
    return hadFailed && test.status === 'passed' ? { ...test, flaky: true } : test;
  };
  return { ...second, tests: second.tests && second.tests.map(mark) };
}

/** Also says in which checks the new failures then passed by themselves. */
async function runAndRetry(
  context: WorkspaceContext,
  request: Request,
  earlier: CheckRun[],
): Promise<{ run: CheckRun; suspects: number[] }> {
  const suspects: number[] = [];
  const run = await withBench(context, request, async (bench) => {
    const results = await runEachCheck(bench);
    for (const [at, check] of checksOf(context).entries()) {
      const result = results[at];
      const old = new Set(
        earlier.flatMap(({ checks }) => failedTests(checks[at])).map((t) => t.id),
      );
      const tests = failedTests(result).filter(({ id }) => !old.has(id));
      if (tests.length === 0 || result?.passed || result?.timedOut) continue;
      const alone = await runChosenTests(bench, check, { tests });
      if (alone.tests?.length && failedTests(alone).length === 0) suspects.push(at);
    }
    return results;
  });
  return { run, suspects };
}

/**
 * Runs the checks, and tells a flake from a failure. Tests that newly fail run again by
 * themselves. If they pass, another test may be what breaks them, so the whole check must still
 * pass in a fresh worktree. `before` is a run of the same checks on the code before a change.
 */
export async function runPastFlakes(
  context: WorkspaceContext,
  { before, ...request }: Request & { before?: CheckRun },
): Promise<CheckRun> {
  const earlier = before ? [before] : [];
  let { run, suspects } = await runAndRetry(context, request, earlier);
  const checks = [...run.checks];
  for (let repeat = 0; repeat < MOST_REPEATS && suspects.length > 0; repeat += 1) {
    earlier.push(run);
    // An earlier check may build what a later one tests.
    const needed = withChecks(context, checksOf(context).slice(0, Math.max(...suspects) + 1));
    const label = `${request.label}, again`;
    const again = await runAndRetry(needed, { ...request, label }, earlier);
    for (const at of suspects) {
      const [first, second] = [checks[at], again.run.checks[at]];
      if (first && second) checks[at] = markFlakes(first, second);
    }
    suspects = suspects.filter((at) => again.suspects.includes(at));
    if (again.run.checks.length > 0) run = again.run;
  }
  return { ...run, checks };
}

/**
 * Runs the checks, each held to its selection or whole where that is null, and repeats what fails.
 * So whatever it reports as failed has failed twice. Checks beyond the last selection do not run.
 */
export function runAndConfirm(
  context: WorkspaceContext,
  { selections, ...request }: Request & { selections: (Selection | null)[] },
): Promise<CheckRun> {
  return withBench(context, request, (bench) => confirmOn(bench, selections));
}

export async function confirmOn(
  bench: Bench,
  selections: (Selection | null)[],
): Promise<CheckResult[]> {
  const results: CheckResult[] = [];
  for (const [at, check] of checksOf(bench.context).slice(0, selections.length).entries()) {
    const run = (chosen?: Selection | null): Promise<CheckResult> =>
      chosen ? runChosenTests(bench, check, chosen) : runCheck(bench, check);
    const first = await run(selections[at]);
    const failures = failedTests(first);
    if (first.timedOut) results.push(first);
    else if (first.tests === null) results.push(first.passed ? first : await run(selections[at]));
    else if (failures.length === 0) results.push(first);
    else results.push(overlay(first, await run(selections[at] ?? { tests: failures })));
  }
  return results;
}

/** The first result, with its failures as the second found them. */
function overlay(first: CheckResult, second: CheckResult): CheckResult {
  const tests = new Map(first.tests?.map((test) => [test.id, test]));
  const repeated = new Map(markFlakes(first, second).tests?.map((test) => [test.id, test]));
  for (const { id } of failedTests(first)) if (!repeated.has(id)) tests.delete(id);
  for (const [id, test] of repeated) {
    const hadPassed = tests.get(id)?.status === 'passed';
    tests.set(id, hadPassed && isFailed(test) ? { ...test, status: 'passed', flaky: true } : test);
  }
  return { ...first, tests: [...tests.values()] };
}
