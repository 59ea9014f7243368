import { posix } from 'node:path';
import type { TestResult } from '@/server/domain/runs/test-results';
import type { CheckRunner } from '@/server/workspace/check-runner';
import type { CheckResult, CheckRun } from '@/server/workspace/checks';
import { failedTests } from '@/server/workspace/tests/flakes';
import { hides, type Selection } from '@/server/workspace/tests/selection';
import { passedIn } from './checks';
import type { Examined } from './examine';
import { finderIn } from './gate-tests';
import type { PatchParts } from './without-fix';

/** A patch whose checks pass together with `others`, the other groups' commits. */
export interface GreenPatch {
  runner: CheckRunner;
  patch: Examined;
  others: string[];
  parts: PatchParts;
  before: CheckRun;
  after: CheckRun;
}

/** What one check showed on code that the patch's tests should object to. */
export interface Red {
  result: CheckResult;
  /** Its place among the checks. */
  at: number;
  /** They failed twice here, and pass with the patch. */
  failures: TestResult[];
  /** Files that did not load, so that their tests never ran. */
  unloaded: TestResult[];
  flaky: TestResult[];
  /** Where no check gives test results: the patch's test file that it failed on, twice. */
  failedFile: string | undefined;
}

export interface Found {
  run: CheckRun;
  checks: Red[];
}

function passingIn(result: CheckResult | undefined): TestResult[] {
  return result?.tests?.filter(({ status }) => status === 'passed') ?? [];
}

/** For each check, the tests that failed or could not load before the fix, and now pass. */
export function mendedTests({ before, after }: GreenPatch): TestResult[][] {
  return after.checks.map((result, at) => {
    const failures = failedTests(before.checks[at]);
    const ids = new Set(failures.map(({ id }) => id));
    const unloaded = failures.filter((test) => test.unloaded);
    return passingIn(result).filter(
      (test) => ids.has(test.id) || unloaded.some((failure) => hides(failure, test)),
    );
  });
}

/** The tests that are new or lie in the patch's files, and the `also` ones. */
function chooseTests(
  { parts, before, after }: GreenPatch,
  also: TestResult[][],
): (Selection | null)[] {
  const selections = after.checks.map((result, at) => {
    const earlier = finderIn(before.checks[at]);
    const isOwn = (test: TestResult): boolean =>
      !earlier(test) || (test.file !== null && parts.tests.includes(test.file));
    const chosen = [...passingIn(result).filter(isOwn), ...(also[at] ?? [])];
    // A check without tests still runs, since it may build what a later one needs.
    return result.tests && { tests: [...new Set(chosen)] };
  });
  return selections.slice(0, selections.findLastIndex((chosen) => chosen?.tests.length) + 1);
}

/** Any test may use a helper or a fixture. */
function changesHelpers({ patch, parts, after }: GreenPatch): boolean {
  const known = new Set(after.checks.flatMap(({ tests }) => tests?.map(({ file }) => file) ?? []));
  return patch.files.some(
    ({ path, kind }) => kind !== 'deleted' && parts.tests.includes(path) && !known.has(path),
  );
}

/** A runner that we cannot read must at least name the test, in its line or in what it printed. */
function fileNamedBy({ parts }: GreenPatch, { line, output }: CheckResult): string | undefined {
  return parts.tests.find((path) => `${line} ${output}`.includes(posix.basename(path)));
}

function readRun(green: GreenPatch, run: CheckRun, control: CheckRun | null): Red[] {
  const { before, after } = green;
  const hasTestResults = after.checks.some(({ tests }) => tests?.length);
  return run.checks.map((result, at) => {
    const withFix = finderIn(after.checks[at]);
    const sightings = [withFix, ...[before, run, control].map((r) => finderIn(r?.checks[at]))];
    const isFlaky = (test: TestResult): boolean => sightings.some((find) => find(test)?.flaky);
    const seen = result.timedOut ? [] : (result.tests ?? []);
    const unsteady = seen.filter((test) => test.status === 'failed' || test.flaky);
    const steady = unsteady.filter((test) => !isFlaky(test));
    const hasFailed = !result.passed && !result.timedOut;
    const isRedByExit = !hasTestResults && hasFailed && passedIn(before, result.line);
    return {
      result,
      at,
      failures: steady.filter((test) => withFix(test)?.status === 'passed'),
      unloaded: steady.filter((test) => test.unloaded && !withFix(test)),
      flaky: unsteady.filter(isFlaky).map((test) => ({ ...test, flaky: true })),
      failedFile: isRedByExit ? fileNamedBy(green, result) : undefined,
    };
  });
}

/** A test that needs the rest of the suite fails by itself, whatever the code. Null if one does. */
async function runAlone(
  { runner, patch, others }: GreenPatch,
  chosen: (Selection | null)[],
  red: Red[],
): Promise<CheckRun | null> {
  const whole = [...others, patch.commit];
  const control = await runner.runTests(whole, chosen, "The patch's tests alone, with the fix");
  const standAlone = red.every(({ failures, at }) => {
    const find = finderIn(control?.checks[at]);
    return failures.every((test) => find(test)?.status === 'passed');
  });
  return standAlone ? control : null;
}

/**
 * Runs the patch's tests on `tree`, which stands in for the patch. Null where it does not merge
 * with the other fixes.
 */
export async function findRed(
  green: GreenPatch,
  { tree, label, also = [] }: { tree: string; label: string; also?: TestResult[][] },
): Promise<Found | null> {
  const { runner, others, after } = green;
  const chosen = chooseTests(green, also);
  const mayNeedOthers = changesHelpers(green);
  if (chosen.length > 0 || !mayNeedOthers) {
    const run = await runner.runTests([...others, tree], chosen, label);
    if (!run) return null;
    const checks = readRun(green, run, null);
    const isRed = checks.some(({ failures }) => failures.length > 0);
    const isBuilt = checks.every(({ unloaded }) => unloaded.length === 0);
    if (!isRed && !(mayNeedOthers && isBuilt)) return { run, checks };
    const control = isRed ? await runAlone(green, chosen, checks) : null;
    if (control) return { run, checks: readRun(green, run, control) };
  }
  const everything = after.checks.map(() => null);
  const run = await runner.runTests([...others, tree], everything, label);
  return run && { run, checks: readRun(green, run, null) };
}
