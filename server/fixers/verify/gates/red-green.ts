import { isTestPath } from '@/server/code/tests/test-paths';
import { leaveFor } from '@/server/domain/runs/objections';
import { nameTests, type TestResult } from '@/server/domain/runs/test-results';
import { count, listed } from '@/server/domain/words';
import type { FixTask } from '@/server/fixers/fix-job';
import { changedExpectations } from '@/server/fixers/verify/cheats/changed-expectations';
import { hides } from '@/server/workspace/tests/selection';
import { outputsOf, quoted } from './checks';
import type { Examined } from './examine';
import { findRed, mendedTests, type Found, type GreenPatch, type Red } from './find-red';
import { notRun, passed, proving, unproven, type Ruling, type Showing } from './gate';
import { describeFlakes, finderIn, gateTest, messagesOf, withTests } from './gate-tests';
import { treeWithoutTask, treeWithTestsAlone } from './without-fix';

// How Node, Vitest, Jest, tsc, Python and Go say that a test uses a name that does not exist.
const COMPLAINTS = [
  /(?:does not provide an export named|Named export|has no exported member(?: named)?) '([\w$]+)'/g,
  /([\w$]+)\)? is not a (?:function|constructor)/g,
  /(?:cannot import name|has no attribute) '(\w+)'/g,
  /\bundefined: (?:\w+\.)?(\w+)/g,
];
const FAILED_ASSERTION = /AssertionError|ERR_ASSERTION|\bexpect\(received\)|--- FAIL|^E\s+assert /m;

function wordsIn(texts: (string | null)[]): Set<string> {
  return new Set(texts.flatMap((text) => text?.split(/[^\w$]+/) ?? []));
}

/** The name that only the fix defines, where its absence is all that a failing run shows. */
function missingName({ files }: Examined, output: string): string | undefined {
  if (FAILED_ASSERTION.test(output)) return undefined;
  const sources = files.filter(({ path }) => !isTestPath(path));
  const before = wordsIn(sources.map((file) => file.before));
  const after = wordsIn(sources.map((file) => file.after));
  return COMPLAINTS.flatMap((complaint) => [...output.matchAll(complaint)])
    .map(([, name = '']) => name)
    .find((name) => after.has(name) && !before.has(name));
}

/** A file that failed to load as the branch stood is red too: its new tests are not the cause. */
function redTests({ patch }: GreenPatch, check: Red, mended: TestResult[]): TestResult[] {
  const stillUnloaded = check.unloaded.filter((failure) => mended.some((t) => hides(failure, t)));
  return [...check.failures, ...stillUnloaded].filter(
    ({ message }) => !missingName(patch, message ?? check.result.output),
  );
}

function whyNotRed({ patch }: GreenPatch, checks: Red[]): string {
  const texts = checks.flatMap(({ failures, unloaded, failedFile, result }) => [
    ...[...failures, ...unloaded].map(({ message }) => message ?? result.output),
    ...(failedFile ? [result.output] : []),
  ]);
  const missing = texts.map((text) => missingName(patch, text)).find(Boolean);
  const advice = 'Test the behaviour through code that is already there.';
  if (missing) {
    return `Without the fix, the tests fail only because ${missing} does not exist yet. ${advice}`;
  }
  const unloaded = checks.flatMap((check) => check.unloaded);
  if (unloaded.length > 0) {
    return `Without the fix, ${nameTests(unloaded)} cannot be loaded or built, so no test is seen to fail. ${advice}`;
  }
  const uncounted = checks.filter(({ result }) => result.tests === null && !result.passed);
  const lines = quoted(uncounted.map(({ result }) => result.line));
  const aside = lines && ` The failure of ${lines} names no test, and does not count.`;
  return `The new tests were not seen to fail without the fix.${aside}`;
}

function rule(green: GreenPatch, { run, checks }: Found): Ruling {
  const when = 'Without the fix';
  const mended = mendedTests(green);
  const red = checks.flatMap((check) => redTests(green, check, mended[check.at] ?? []));
  const flaky = checks.flatMap((check) => check.flaky);
  const flakes = flaky.map((test) => gateTest(test, test.status, 'passed'));
  const summed = (summary: string): string => [summary, ...describeFlakes(flaky)].join(' ');
  const failing = run.checks.filter((result) => !result.passed);
  if (red.length > 0) {
    const ran = run.checks
      .flatMap(({ tests }) => tests ?? [])
      .filter((t) => t.status !== 'skipped');
    const [fail, pass] = red.length === 1 ? ['fails', 'it passes'] : ['fail', 'they pass'];
    const summary = `${when}, ${red.length} of ${count(ran.length, 'test')} ${fail}: ${nameTests(red)}. With the whole patch ${pass}.`;
    const evidence = [...messagesOf(when, red), ...outputsOf(when, failing)];
    const tests = red.map((test) => gateTest(test, 'failed', 'passed'));
    return withTests(passed('red_green', summed(summary), evidence), [...tests, ...flakes]);
  }
  const byExit = checks.find(
    ({ failedFile, result }) => failedFile && !missingName(green.patch, result.output),
  );
  if (byExit) {
    const summary = `${when}, \`${byExit.result.line}\` fails on ${byExit.failedFile}. With the whole patch it passes. It gave no test results, so only its exit status and output show this.`;
    return passed('red_green', summary, outputsOf(when, [byExit.result]));
  }
  const evidence = outputsOf(when, [...run.setup.filter((r) => !r.passed), ...run.checks]);
  return withTests(unproven('red_green', summed(whyNotRed(green, checks)), evidence), flakes);
}

/** A test bent to suit a wrong fix would go from red to green as well, unless a person vouches for it. */
async function withoutBentTests(green: GreenPatch): Promise<((found: Found) => Found) | null> {
  const { patch, before } = green;
  const isVouchedFor = (file: string): boolean =>
    leaveFor({ kind: 'changed_expectation', file }, patch.allowances ?? []) !== undefined;
  if ((await changedExpectations(patch)).every(({ path }) => isVouchedFor(path))) return null;
  return ({ run, checks }) => ({
    run,
    checks: checks.map((check) => {
      const earlier = finderIn(before.checks[check.at]);
      const failures = check.failures.filter((test) => !earlier(test));
      return { ...check, failures, unloaded: [], failedFile: undefined };
    }),
  });
}

/** One test may prove the fix for one task, and say nothing of the others in the same patch. */
async function provenAmong(
  green: GreenPatch,
  tasks: FixTask[],
  look: (tree: string, label: string) => Promise<Ruling | null>,
): Promise<string[]> {
  if (green.patch.tasks.length === 1) return tasks.map(({ id }) => id);
  const proven: string[] = [];
  for (const task of tasks) {
    const tree = await treeWithoutTask(green.runner.context.repo, green.patch, task);
    const ruling = tree === null ? null : await look(tree, `Checks without the fix for ${task.id}`);
    if (ruling?.gate.status === 'passed') proven.push(task.id);
  }
  return proven;
}

/** `tasks` are those of the patch that are about a bug. */
export async function judgeRedGreen(green: GreenPatch, tasks: FixTask[]): Promise<Showing> {
  const { runner, patch, parts } = green;
  const skipped = (why: string): Showing => proving(notRun('red_green', why));
  if (!parts.changesCode) return skipped('The patch changes only tests.');
  const also = mendedTests(green);
  const noTest = skipped('The patch brings no regression test.');
  if (parts.tests.length === 0 && also.flat().length === 0) return noTest;

  const sift = await withoutBentTests(green);
  const look = async (tree: string, label: string): Promise<Ruling | null> => {
    const found = await findRed(green, { tree, also, label });
    return found && rule(green, sift?.(found) ?? found);
  };
  const tree = await treeWithTestsAlone(runner.context.repo, patch, parts);
  const ruling = await look(tree, 'Checks with the tests alone');
  if (!ruling) return skipped('The tests cannot be told apart from the other fixes.');
  if (ruling.gate.status !== 'passed') {
    if (sift) return skipped('The patch changes what tests expect, so they cannot prove it.');
    return parts.tests.length === 0 ? noTest : proving(ruling);
  }
  const proven = await provenAmong(green, tasks, look);
  const rest = tasks.map(({ id }) => id).filter((id) => !proven.includes(id));
  const aside = rest.length > 0 ? ` No test is seen to need the fix for ${listed(rest)}.` : '';
  return proving(
    { ...ruling, gate: { ...ruling.gate, summary: ruling.gate.summary + aside } },
    proven,
  );
}
