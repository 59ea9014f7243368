import { isTestPath } from '@/server/code/tests/test-paths';
import { changedExpectations } from '@/server/fixers/verify/cheats/changed-expectations';
import { takeFiles } from '@/server/git/patches/patches';
import type { CheckRunner } from '@/server/workspace/check-runner';
import type { CheckRun } from '@/server/workspace/checks';
import type { CommandResult } from '@/server/workspace/commands';
import { outputsOf, passedIn } from './checks';
import type { Examined } from './examine';
import { notRun, passed, unproven, type Ruling } from './gate';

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

/** A patch whose checks pass together with `others`, the other groups' commits. */
export interface GreenPatch {
  patch: Examined;
  others: string[];
}

const RUNS_TESTS = /(?<!la)test|(?<!in)spec|jest|mocha|\b(ava|tap|tox|nox|cypress)\b/i;

/** A linter that fails shows nothing about a test, so where some lines run tests only they count. */
export function failedTests({ checks }: CheckRun): CommandResult[] {
  const testLines = checks.filter(({ line }) => RUNS_TESTS.test(line));
  const counted = testLines.length > 0 ? testLines : checks;
  return counted.filter((result) => !result.passed && !result.timedOut);
}

/** The fix's new modules go with its tests, which would otherwise fail merely for want of them. */
function goesWithTests({ files }: Examined): (path: string) => boolean {
  const sources = files.filter(({ path }) => !isTestPath(path));
  const added = sources.filter(({ kind }) => kind === 'added').map(({ path }) => path);
  const isWholeFix = added.length === sources.length;
  return (path) => isTestPath(path) || (!isWholeFix && added.includes(path));
}

export async function judgeRedGreen(
  runner: CheckRunner,
  { patch, others }: GreenPatch,
): Promise<Ruling> {
  const tests = patch.files.filter(({ path }) => isTestPath(path));
  if (tests.length === patch.files.length)
    return notRun('red_green', 'The patch changes only tests.');
  const before = await runner.before();
  const noTest = notRun('red_green', 'The patch brings no regression test.');
  const hadRedTest = failedTests(before).some(({ line }) => RUNS_TESTS.test(line));
  if (tests.length === 0 && !hadRedTest) return noTest;
  // A test bent to suit a wrong fix would go from red to green as well.
  if ((await changedExpectations(patch)).length > 0) {
    return notRun('red_green', 'The patch changes what tests expect, so they cannot prove it.');
  }

  const { repo } = runner.context;
  const testsAlone = await takeFiles(repo, patch.base, patch.commit, goesWithTests(patch));
  const run = await runner.runMerged([...others, testsAlone], 'Checks with the tests alone');
  if (!run) return notRun('red_green', 'The tests cannot be told apart from the other fixes.');
  const red = failedTests(run).filter(
    ({ line }) => RUNS_TESTS.test(line) || passedIn(before, line),
  );
  const [first] = red;
  const missing = red.map(({ output }) => missingName(patch, output));
  if (first && missing.every(Boolean)) {
    const summary = `Without the fix, the tests fail only because ${missing[0]} does not exist yet. Test the behaviour through code that is already there.`;
    return unproven('red_green', summary, outputsOf('Without the fix', red));
  }
  if (first) {
    const which = passedIn(before, first.line) ? 'with the new tests alone' : 'as it did already';
    const summary = `Without the fix, \`${first.line}\` fails ${which}. With the whole patch it passes.`;
    return passed('red_green', summary, outputsOf('Without the fix', red));
  }
  if (tests.length === 0) return noTest;
  const evidence = outputsOf('Without the fix', [
    ...run.setup.filter((r) => !r.passed),
    ...run.checks,
  ]);
  return unproven('red_green', 'The new tests were not seen to fail without the fix.', evidence);
}
