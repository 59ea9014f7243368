import { FixpointError } from '@/server/domain/errors';
import type { KnownFinding } from '@/server/domain/findings/finding';
import type { TestResult } from '@/server/domain/runs/test-results';
import { treeOf } from '@/server/git/patches/patches';
import { checksOf, failuresOf, withChecks, type CheckRun } from '@/server/workspace/checks';
import { describeExit, type CommandResult } from '@/server/workspace/commands';
import { compareRuns } from '@/server/workspace/tests/compare-runs';
import { failedTests } from '@/server/workspace/tests/flakes';
import { checkBefore, checkTree } from '@/server/workspace/tests/remembered-runs';
import { pathsOf, type Subject } from './subject';

const LAST_LINES = 5;

export interface Failures {
  tests: TestResult[];
  commands: CommandResult[];
  /** Earlier findings whose failure now lies before the base. */
  standing: KnownFinding[];
  /** Commands that fail on the base too, and name no test. */
  unjudged: CommandResult[];
}

export function checkBase({ context, change }: Subject): Promise<CheckRun> {
  const { base } = change.range;
  return base
    ? checkBefore(context, base, 'Checks on the base')
    : Promise.resolve({ setup: [], checks: [] });
}

/** In a fresh worktree. The first run did not know the base, and so could not tell every flake. */
async function checkAgain({ context, change }: Subject, before: CheckRun): Promise<CheckRun> {
  const tree = await treeOf(context.repo, change.headCommit);
  return checkTree(context, {
    tree,
    parent: change.headCommit,
    label: 'Checks on the branch, again',
    before,
  });
}

/** A check that names no test excuses the branch if it fails on the base, so it must do so twice. */
async function confirmBase(subject: Subject, base: CheckRun): Promise<CheckRun> {
  const { context, change, head } = subject;
  const parent = change.range.base;
  const lines = compareRuns(base, head, new Set()).unjudged.map(({ line }) => line);
  const doubtful = checksOf(context).filter(({ run }) => lines.includes(run));
  if (!parent || doubtful.length === 0) return base;
  const { checks } = await checkTree(withChecks(context, doubtful), {
    tree: await treeOf(context.repo, parent),
    parent,
    label: 'Checks on the base, again',
  });
  const passing = checks.filter(({ passed }) => passed);
  return {
    ...base,
    checks: base.checks.map((first) => passing.find(({ line }) => line === first.line) ?? first),
  };
}

function cannotRun(result: CommandResult): FixpointError {
  const output = result.output.trim().split('\n').slice(-LAST_LINES).join('\n');
  return new FixpointError(
    'unavailable',
    `The tests cannot run: ${describeExit(result)}, on the base too. Mend setup and checks, or turn run_tests off.\n${output}`.trim(),
  );
}

/**
 * What fails on the reviewed commit through the branch's fault. Throws where no check can say anything.
 */
export async function findFailures(subject: Subject, earlier: KnownFinding[]): Promise<Failures> {
  const { change, head } = subject;
  const failures = head.checks.flatMap(failedTests);
  if (failuresOf(head).length + failures.length === 0)
    return { tests: [], commands: [], standing: [], unjudged: [] };
  const base = await confirmBase(subject, await checkBase(subject));
  const { broken, newlyFailing, unjudged } = compareRuns(base, head, pathsOf(change.changed));
  const old = new Set(failures.filter((test) => !broken.includes(test)).map(({ id }) => id));
  const standing = earlier.filter(({ demonstration: shown }) =>
    shown?.tests
      ? shown.tests.some(({ id }) => old.has(id))
      : unjudged.some(({ line }) => line === shown?.command),
  );

  const hasNews = broken.length + newlyFailing.length > 0;
  const again = hasNews ? await checkAgain(subject, base) : head;
  const [ids, lines] = [
    again.checks.flatMap(failedTests).map(({ id }) => id),
    failuresOf(again).map(({ line }) => line),
  ];
  const tests = broken.filter(({ id }) => ids.includes(id));
  const commands = newlyFailing.filter(({ line }) => lines.includes(line));
  const [first] = failuresOf(head);
  const hasAnswer = head.checks.some((check) =>
    check.tests?.some(({ status }) => status === 'passed'),
  );
  const isBlind = !hasAnswer && !hasNews && standing.length === 0;
  if (first && isBlind)
    throw cannotRun(failuresOf(base).find(({ line }) => line === first.line) ?? first);
  return { tests, commands, standing, unjudged };
}
