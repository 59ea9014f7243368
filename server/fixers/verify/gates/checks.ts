import { withLeave, type Allowance, type Objection } from '@/server/domain/runs/objections';
import type { Evidence, GateTest } from '@/server/domain/runs/proof';
import {
  nameTests,
  describeCounts,
  isFailed,
  titleOf,
  type TestResult,
} from '@/server/domain/runs/test-results';
import { bounded, count, listed } from '@/server/domain/words';
import { failuresOf, type CheckRun } from '@/server/workspace/checks';
import { describeExit, type CommandResult } from '@/server/workspace/commands';
import { compareRuns, type RunComparison } from '@/server/workspace/tests/compare-runs';
import { notRun, passed, ruleOn, unproven, type Ruling } from './gate';
import { describeFlakes, finderIn, gateTest, messagesOf, withTests } from './gate-tests';

/** The same checks, on the code without a fix and with it. */
export interface Comparison {
  before: CheckRun;
  after: CheckRun;
  /** The lines of the checks that `paths` left out. */
  leftOut: string[];
  /** The files that the fix changes. */
  changed: string[];
  allowances?: Allowance[];
  /** Files whose tests may go: a person has already allowed what the fix does to them. */
  excused?: string[];
}

const LONGEST_LIST = 6000;

export function outputsOf(when: string, results: CommandResult[]): Evidence[] {
  return results.map((result) => ({
    label: `${when}: ${describeExit(result)}`,
    text: result.output,
  }));
}

export function passedIn({ setup, checks }: CheckRun, line: string): boolean {
  return [...setup, ...checks].some((result) => result.line === line && result.passed);
}

export function quoted(lines: string[]): string {
  return listed(lines.map((line) => `\`${line}\``));
}

/** The tests that failed or were flaky on either side, those that the fix broke first. */
function notableTests({ before, after }: Comparison, vanished: TestResult[]): GateTest[] {
  const lost = new Set(vanished);
  const isNotable = (test: TestResult): boolean =>
    isFailed(test) || test.flaky === true || lost.has(test);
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

function problemsOf({ before, after }: Comparison, found: RunComparison): string[] {
  const describe = (result: CommandResult): string =>
    `${describeExit(result)}.${passedIn(before, result.line) ? ' It passed before the fix.' : ''}`;
  const broken = new Set(found.broken);
  return [
    ...found.newlyFailing.map(describe),
    ...after.checks.flatMap((result) => {
      const own = result.tests?.filter((test) => broken.has(test)) ?? [];
      return own.length > 0 ? `${describe(result)} Newly failing: ${nameTests(own)}.` : [];
    }),
  ];
}

function objectionsOf(
  { allowances = [], excused = [] }: Comparison,
  found: RunComparison,
): Objection[] {
  const objections = found.unjudged.map((result): Objection => ({
    kind: 'failing_check',
    file: null,
    summary: `${describeExit(result)}, and did not pass before the fix either. It names no failing test, so nothing shows whether the fix made it worse.`,
    lines: result.output,
  }));
  const lost = found.vanished.filter(({ file }) => file === null || !excused.includes(file));
  if (lost.length > 0) {
    objections.push({
      kind: 'deleted_test',
      file: null,
      summary: `${count(lost.length, 'test')} passed before the fix, and did not run with it: ${nameTests(lost)}.`,
      lines: bounded(lost.map(titleOf).join('\n'), LONGEST_LIST),
    });
  }
  return objections.map((objection) => withLeave(objection, allowances));
}

function describeLeftOut(lines: string[]): string[] {
  return lines.length > 0 ? [`Left out by \`paths\`: ${quoted(lines)}.`] : [];
}

/** What was counted, and what could not be. */
function notesOf({ after, leftOut }: Comparison, notable: GateTest[], old: TestResult[]): string[] {
  const silent = after.checks.filter(({ tests }) => tests === null).map(({ line }) => line);
  const tests = after.checks.flatMap((result) => result.tests ?? []);
  return [
    ...(silent.length < after.checks.length ? [`With the fix, ${describeCounts(tests)}.`] : []),
    ...(old.length > 0
      ? [`Failing before the fix too, and not held against it: ${nameTests(old)}.`]
      : []),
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

function evidenceOf({ before, after }: Comparison, broken: TestResult[]): Evidence[] {
  const when = (time: string, run: CheckRun): string =>
    `${time} the fix${run.remembered ? ', from an earlier run of the same files' : ''}`;
  const failedSetup = before.setup.filter((result) => !result.passed);
  return [
    ...outputsOf(when('Before', before), [...failedSetup, ...before.checks]),
    ...outputsOf(when('After', after), [...after.setup, ...after.checks]),
    ...messagesOf('After the fix', broken),
  ];
}

function clearance(
  { before, after }: Comparison,
  found: RunComparison,
  evidence: Evidence[],
): Ruling {
  if (found.unjudged.length > 0) {
    const lines = quoted(found.unjudged.map(({ line }) => line));
    return unproven(
      'checks',
      `${lines} failed with the fix and without it, which was allowed.`,
      evidence,
    );
  }
  if (found.old.length > 0) return passed('checks', 'The fix breaks no test.', evidence);
  const mended = failuresOf(before).map(({ line }) => `\`${line}\``);
  const mending = `passed with the fix; ${mended.join(', ')} failed before it`;
  const history = mended.length > 0 ? mending : 'passed before the fix and after it';
  return passed('checks', `${count(after.checks.length, 'check')} ${history}.`, evidence);
}

/** Rejects a fix for what it breaks, and not for what failed before. */
export function judgeChecks(comparison: Comparison): Ruling {
  const { before, after, leftOut, changed } = comparison;
  if (after.setup.length + after.checks.length === 0) {
    const why = ['No check covers the files that the fix changes.', ...describeLeftOut(leftOut)];
    return notRun('checks', why.join(' '));
  }
  const found = compareRuns(before, after, changed);
  const notable = notableTests(comparison, found.vanished);
  const ruling = ruleOn(
    clearance(comparison, found, evidenceOf(comparison, found.broken)),
    problemsOf(comparison, found),
    objectionsOf(comparison, found),
  );
  const summary = [ruling.gate.summary, ...notesOf(comparison, notable, found.old)].join(' ');
  return withTests({ ...ruling, gate: { ...ruling.gate, summary } }, notable);
}
