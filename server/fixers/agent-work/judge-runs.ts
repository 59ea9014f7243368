import { groupBy } from '@/server/domain/collections';
import {
  nameTests,
  describeCounts,
  titleOf,
  type TestResult,
} from '@/server/domain/runs/test-results';
import { bounded, count } from '@/server/domain/words';
import { pathsOf, type Examined } from '@/server/fixers/verify/gates/examine';
import { failed, notRun, passed } from '@/server/fixers/verify/gates/gate';
import { describeFlakes } from '@/server/fixers/verify/gates/gate-tests';
import type { CheckRun } from '@/server/workspace/checks';
import { describeExit, type CommandResult } from '@/server/workspace/commands';
import { compareRuns } from '@/server/workspace/tests/compare-runs';
import { quotedOutput, type Fault, type Observation } from './proof-finding';
import type { WorkRuns } from './run-work';

const MOST_TASKS = 10;
const MOST_REMEMBERED = 200;
const LONGEST_OUTPUT = 1500;
const MEND = 'Mend the code, and leave the test as strict as it is.';

export function lineOfTest({ checks }: CheckRun, test: TestResult): string | undefined {
  return checks.find(({ tests }) => tests?.includes(test))?.line;
}

function brokenTest(since: string, { before, after }: WorkRuns, test: TestResult): Fault {
  const check = lineOfTest(after, test);
  const hadPassed = before.checks.some(({ tests }) =>
    tests?.some(({ id, status }) => id === test.id && status === 'passed'),
  );
  const history = hadPassed ? 'It passed before this work' : 'It did not fail before this work';
  const message = quotedOutput(bounded(test.message ?? '', LONGEST_OUTPUT));
  return {
    origin: { rule: 'broken-test', since, check, tests: [test.id] },
    key: test.id,
    file: test.file,
    title: test.unloaded ? `${titleOf(test)} cannot be loaded` : `The test ${titleOf(test)} fails`,
    description: `${history}, and now fails under \`${check}\`.${message}`,
    suggestion: MEND,
  };
}

/** One cause can break hundreds of tests, so only the first few get a task each. */
function brokenTests(since: string, runs: WorkRuns, broken: TestResult[]): Fault[] {
  const rest = groupBy(broken.slice(MOST_TASKS), (test) => lineOfTest(runs.after, test));
  const lumped = [...rest].map(([check, tests]): Fault => {
    const ids = tests.slice(0, MOST_REMEMBERED).map(({ id }) => id);
    return {
      origin: { rule: 'broken-test', since, check, tests: ids },
      file: null,
      title: `${count(tests.length, 'more test fails', 'more tests fail')} under \`${check}\``,
      description: `This work also broke ${nameTests(tests)}.`,
      suggestion: MEND,
    };
  });
  return [...broken.slice(0, MOST_TASKS).map((test) => brokenTest(since, runs, test)), ...lumped];
}

function failingCheck(since: string, result: CommandResult): Fault {
  const output = quotedOutput(result.output.slice(-LONGEST_OUTPUT));
  return {
    origin: { rule: 'failing-check', since, check: result.line },
    file: null,
    title: `\`${result.line}\` fails`,
    description: `${describeExit(result)}. It passed before this work.${output}`,
    suggestion: 'Mend the code, and leave the check as it is.',
  };
}

/** Holds against the work only what passed without it. */
export function judgeRuns(work: Examined, runs: WorkRuns): Observation {
  const { before, after } = runs;
  const commands = [...after.setup, ...after.checks];
  if (commands.length === 0) {
    const { gate } = notRun('checks', 'No check covers the files that the work changes.');
    return { gates: [gate], faults: [], notices: [] };
  }
  const { broken, old, newlyFailing, unjudged } = compareRuns(before, after, pathsOf(work));
  const faults = [
    ...brokenTests(work.base, runs, broken),
    ...newlyFailing.map((result) => failingCheck(work.base, result)),
  ];
  const notices = unjudged.map(
    (result) =>
      `${describeExit(result)}, and did not pass before this work either, so it says nothing of the work.`,
  );
  const tests = after.checks.flatMap((result) => result.tests ?? []);
  const evidence = commands
    .toSorted((a, b) => Number(a.passed) - Number(b.passed))
    .map((result) => ({ label: `After the work: ${describeExit(result)}`, text: result.output }));
  const problems = faults.map(({ title }) => `${title}.`);
  const { gate } =
    problems.length > 0
      ? failed('checks', problems, evidence)
      : passed('checks', 'The work broke no test or check.', evidence);
  const isBlind = problems.length === 0 && unjudged.length > 0;
  const summary = [
    ...(isBlind ? [] : [gate.summary]),
    ...notices,
    ...(tests.length > 0 ? [`In all, ${describeCounts(tests)}.`] : []),
    ...(old.length > 0
      ? [`Failing before the work too, and not held against it: ${nameTests(old)}.`]
      : []),
    ...describeFlakes(tests.filter(({ flaky }) => flaky)),
  ].join(' ');
  return {
    gates: [{ ...gate, summary, status: isBlind ? 'not_run' : gate.status }],
    faults,
    notices,
  };
}
