import { isTestPath } from '@/server/code/tests/test-paths';
import type { TestResult } from '@/server/domain/runs/test-results';
import { count } from '@/server/domain/words';
import { changedExpectations } from '@/server/fixers/verify/cheats/changed-expectations';
import { takeFiles } from '@/server/git/patches/patches';
import type { CheckRun } from '@/server/workspace/checks';
import { hides } from '@/server/workspace/tests/selection';
import { outputsOf, quoted } from './checks';
import type { Examined } from './examine';
import { findRed, mendedTests, type GreenPatch, type Red } from './find-red';
import { notRun, passed, unproven, type Ruling } from './gate';
import { describeFlakes, gateTest, messagesOf, nameTests, withTests } from './gate-tests';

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

/** The fix's new modules go with its tests, which would otherwise fail merely for want of them. */
function goesWithTests({ files }: Examined): (path: string) => boolean {
  const sources = files.filter(({ path }) => !isTestPath(path));
  const added = sources.filter(({ kind }) => kind === 'added').map(({ path }) => path);
  const isWholeFix = added.length === sources.length;
  return (path) => isTestPath(path) || (!isWholeFix && added.includes(path));
}

/** A file that failed to load as the branch stood is red too: its new tests are not the cause. */
function redTests({ patch }: GreenPatch, check: Red, mended: TestResult[]): TestResult[] {
  const stillUnloaded = check.unloaded.filter((failure) => mended.some((t) => hides(failure, t)));
  return [...check.failures, ...stillUnloaded].filter(
    ({ message }) => !missingName(patch, message ?? check.result.output),
  );
}

function whyNotRed({ patch }: GreenPatch, checks: Red[]): string {
  const texts = checks.flatMap(({ failures, unloaded, isRedByExit, result }) => [
    ...[...failures, ...unloaded].map(({ message }) => message ?? result.output),
    ...(isRedByExit ? [result.output] : []),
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

function rule(green: GreenPatch, { run, checks }: { run: CheckRun; checks: Red[] }): Ruling {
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
    ({ isRedByExit, result }) => isRedByExit && !missingName(green.patch, result.output),
  );
  if (byExit) {
    const summary = `${when}, \`${byExit.result.line}\` fails with the new tests alone. With the whole patch it passes. It gave no test results, so only its exit status shows this.`;
    return passed('red_green', summary, outputsOf(when, [byExit.result]));
  }
  const evidence = outputsOf(when, [...run.setup.filter((r) => !r.passed), ...run.checks]);
  return withTests(unproven('red_green', summed(whyNotRed(green, checks)), evidence), flakes);
}

export async function judgeRedGreen(green: GreenPatch): Promise<Ruling> {
  const { runner, patch } = green;
  const tests = patch.files.filter(({ path }) => isTestPath(path));
  if (tests.length === patch.files.length)
    return notRun('red_green', 'The patch changes only tests.');
  const also = mendedTests(green);
  const noTest = notRun('red_green', 'The patch brings no regression test.');
  if (tests.length === 0 && also.flat().length === 0) return noTest;
  // A test bent to suit a wrong fix would go from red to green as well.
  if ((await changedExpectations(patch)).length > 0) {
    return notRun('red_green', 'The patch changes what tests expect, so they cannot prove it.');
  }

  const { repo } = runner.context;
  const tree = await takeFiles(repo, patch.base, patch.commit, goesWithTests(patch));
  const found = await findRed(green, { tree, also, label: 'Checks with the tests alone' });
  if (!found) return notRun('red_green', 'The tests cannot be told apart from the other fixes.');
  const ruling = rule(green, found);
  return tests.length === 0 && ruling.gate.status !== 'passed' ? noTest : ruling;
}
