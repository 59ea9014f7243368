import type { Evidence, GateTest } from '@/server/domain/runs/proof';
import { describeCounts, isFailed, type TestResult } from '@/server/domain/runs/test-results';
import { count, listed } from '@/server/domain/words';
import { failuresOf, type CheckResult, type CheckRun } from '@/server/workspace/checks';
import { describeExit, type CommandResult } from '@/server/workspace/commands';
import { failedTests } from '@/server/workspace/tests/flakes';
import { failed, notRun, passed, type Ruling } from './gate';
import { describeFlakes, finderIn, gateTest, messagesOf, nameTests, withTests } from './gate-tests';

/** The same checks, on the code without a fix and with it. */
export interface Comparison {
  before: CheckRun;
  after: CheckRun;
  /** The lines of the checks that `paths` left out. */
  leftOut: string[];
}

export function outputsOf(when: string, results: CommandResult[]): Evidence[] {
  return results.map((result) => ({
    label: `${when}: ${describeExit(result)}`,
    text: result.output,
  }));
}

export function passedIn({ setup, checks }: CheckRun, line: string): boolean {
  return [...setup, ...checks].some((result) => result.line === line && result.passed);
}

export function breaksSomething(before: CheckRun, after: CheckRun): boolean {
  return failuresOf(after).some(({ line }) => passedIn(before, line));
}

export function quoted(lines: string[]): string {
  return listed(lines.map((line) => `\`${line}\``));
}

function describeFailure(before: CheckRun, result: CommandResult): string {
  const exit = describeExit(result);
  if (passedIn(before, result.line)) return `${exit}. It passed before the fix.`;
  if (!failuresOf(before).some(({ line }) => line === result.line)) {
    return `${exit}. Before the fix, setup failed and it could not run.`;
  }
  return (
    `${exit}, and failed before the fix too: the failure predates the fix. ` +
    'It must still pass, so mend it on the branch or correct the setting.'
  );
}

/** The tests that failed or were flaky on either side, those that the fix broke first. */
function notableTests({ before, after }: Comparison): GateTest[] {
  const isNotable = (test: TestResult): boolean => isFailed(test) || test.flaky === true;
  const tests = after.checks.flatMap((result, at) => {
    const [earlier, later] = [finderIn(before.checks[at]), finderIn(result)];
    const both = [...(before.checks[at]?.tests ?? []), ...(result.tests ?? [])];
    const notable = new Map(both.filter(isNotable).map((test) => [test.id, test]));
    return [...notable.values()].map((test) =>
      gateTest(test, earlier(test)?.status ?? null, later(test)?.status ?? null),
    );
  });
  const rank = ({ withoutFix, withFix, flaky }: GateTest): number =>
    [withFix === 'failed' && withoutFix !== 'failed', withFix === 'failed', flaky, true].indexOf(
      true,
    );
  return tests.sort((a, b) => rank(a) - rank(b));
}

function describeFailedTests(earlier: CheckResult | undefined, result: CheckResult): string[] {
  const find = finderIn(earlier);
  const failures = failedTests(result);
  const old = failures.filter((test) => find(test)?.status === 'failed');
  const fresh = failures.filter((test) => find(test)?.status !== 'failed');
  return [
    ...(fresh.length > 0 ? [`Newly failing: ${nameTests(fresh)}.`] : []),
    ...(old.length > 0 ? [`Failing before too: ${nameTests(old)}.`] : []),
  ];
}

function problemsOf({ before, after }: Comparison): string[] {
  return [
    ...after.setup.flatMap((result) => (result.passed ? [] : describeFailure(before, result))),
    ...after.checks.flatMap((result, at) => {
      const tests = describeFailedTests(before.checks[at], result);
      return result.passed ? [] : [describeFailure(before, result), ...tests].join(' ');
    }),
  ];
}

function describeLeftOut(lines: string[]): string[] {
  return lines.length > 0 ? [`Left out by \`paths\`: ${quoted(lines)}.`] : [];
}

/** What was counted, and what could not be. */
function notesOf({ after, leftOut }: Comparison, notable: GateTest[]): string[] {
  const silent = after.checks.filter(({ tests }) => tests === null).map(({ line }) => line);
  const tests = after.checks.flatMap((result) => result.tests ?? []);
  return [
    ...(silent.length < after.checks.length ? [`With the fix, ${describeCounts(tests)}.`] : []),
    ...describeFlakes(notable.filter(({ flaky }) => flaky)),
    ...(silent.length > 0
      ? [`Only the exit status counts for ${quoted(silent)}, which gave no test results.`]
      : []),
    ...after.checks.flatMap(({ line, reportProblem }) =>
      reportProblem ? `\`${line}\` ${reportProblem}.` : [],
    ),
    ...describeLeftOut(leftOut),
  ];
}

function evidenceOf({ before, after }: Comparison): Evidence[] {
  const when = (time: string, run: CheckRun): string =>
    `${time} the fix${run.remembered ? ', from an earlier run of the same files' : ''}`;
  const failedSetup = before.setup.filter((result) => !result.passed);
  return [
    ...outputsOf(when('Before', before), [...failedSetup, ...before.checks]),
    ...outputsOf(when('After', after), [...after.setup, ...after.checks]),
    ...messagesOf('After the fix', after.checks.flatMap(failedTests)),
  ];
}

export function judgeChecks(comparison: Comparison): Ruling {
  const { before, after, leftOut } = comparison;
  if (after.setup.length + after.checks.length === 0) {
    const why = ['No check covers the files that the fix changes.', ...describeLeftOut(leftOut)];
    return notRun('checks', why.join(' '));
  }
  const [problems, evidence] = [problemsOf(comparison), evidenceOf(comparison)];
  const notable = notableTests(comparison);
  const mended = failuresOf(before).map(({ line }) => `\`${line}\``);
  const mending = `passed with the fix; ${mended.join(', ')} failed before it`;
  const history = mended.length > 0 ? mending : 'passed before the fix and after it';
  const { gate, reasons } =
    problems.length > 0
      ? failed('checks', problems, evidence)
      : passed('checks', `${count(after.checks.length, 'check')} ${history}.`, evidence);
  const summary = [gate.summary, ...notesOf(comparison, notable)].join(' ');
  return withTests({ gate: { ...gate, summary }, reasons }, notable);
}
