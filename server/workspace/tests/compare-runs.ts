import { groupBy } from '@/server/domain/collections';
import type { TestResult } from '@/server/domain/runs/test-results';
import type { CheckResult, CheckRun } from '@/server/workspace/checks';
import type { CommandResult } from '@/server/workspace/commands';
import { failedTests } from './flakes';
import { hides } from './selection';

/** What a change did to the checks. */
export interface RunComparison {
  /** They fail now, and passed before or came with the change. */
  broken: TestResult[];
  /** They passed before, and are now skipped or gone. A renamed or moved test is not among them. */
  vanished: TestResult[];
  /** They fail now, and did not pass before either. */
  old: TestResult[];
  /** Commands that passed before, and now fail with no test to blame. */
  newlyFailing: CommandResult[];
  /** Commands that did not pass before either, and name no failing test to compare by. */
  unjudged: CommandResult[];
}

interface Sides {
  earlier: CheckResult | undefined;
  later: CheckResult;
  isChanged: (test: TestResult) => boolean;
}

function statusesOf(result: CheckResult | undefined): Map<string, TestResult['status']> {
  return new Map(result?.tests?.map(({ id, status }) => [id, status]));
}

function splitFailures({ earlier, later, isChanged }: Sides): [TestResult[], TestResult[]] {
  const statuses = statusesOf(earlier);
  const isBroken = (test: TestResult): boolean => {
    const status = statuses.get(test.id);
    if (status) return status !== 'failed';
    // A check that failed may have stopped before it reached this test.
    return earlier?.passed === true || isChanged(test) || test.unloaded === true;
  };
  // A line may forgive failures on purpose. One of a test that used to pass still counts.
  const failures = failedTests(later).filter(
    ({ id }) => !later.passed || statuses.get(id) === 'passed',
  );
  return [failures.filter(isBroken), failures.filter((test) => !isBroken(test))];
}

/** A test's name may change with its data or its line, so a new test can stand in for a lost one. */
function vanishedIn({ earlier, later, isChanged }: Sides): TestResult[] {
  const [was, is] = [statusesOf(earlier), statusesOf(later)];
  const unloaded = failedTests(later).filter((test) => test.unloaded);
  const passing = earlier?.tests?.filter(({ status }) => status === 'passed') ?? [];
  const missing = passing.filter(
    (test) => !is.has(test.id) && !unloaded.some((failure) => hides(failure, test)),
  );
  const poolOf = (test: TestResult): string => (isChanged(test) ? '' : `/${test.file}`);
  const fresh = later.tests?.filter(({ id, status }) => status === 'passed' && !was.has(id));
  const successors = groupBy(fresh ?? [], poolOf);
  const lost = [...groupBy(missing, poolOf)].flatMap(([pool, tests]) => {
    const others = successors.get(pool) ?? [];
    if (others.length >= tests.length) return [];
    const names = new Set(others.map(({ name }) => name));
    return tests.filter(({ name }) => !names.has(name));
  });
  return [...passing.filter(({ id }) => is.get(id) === 'skipped'), ...lost];
}

/** Compares two runs of the same checks. `changedPaths` are the files in which the two differ. */
export function compareRuns(
  before: CheckRun,
  after: CheckRun,
  changedPaths: Iterable<string>,
): RunComparison {
  const changed = new Set<string | null>(changedPaths);
  const isChanged = ({ file }: TestResult): boolean => changed.has(file);
  const found: RunComparison = {
    broken: [],
    vanished: [],
    old: [],
    newlyFailing: [],
    unjudged: [],
  };
  const blame = (later: CommandResult, earlier: CommandResult | undefined): void => {
    if (!later.passed) found[earlier?.passed ? 'newlyFailing' : 'unjudged'].push(later);
  };
  for (const [at, later] of after.setup.entries()) blame(later, before.setup[at]);
  for (const [at, later] of after.checks.entries()) {
    const sides = { earlier: before.checks[at], later, isChanged };
    const [broken, old] = splitFailures(sides);
    found.broken = found.broken.concat(broken);
    found.old = found.old.concat(old);
    const isExplained = old.length > 0 && sides.earlier?.passed === false && !later.timedOut;
    if (broken.length > 0) continue;
    if (!isExplained) blame(later, sides.earlier);
    // A run that a new failure cut short has not lost the tests that it never reached.
    if (later.passed || !sides.earlier?.passed)
      found.vanished = found.vanished.concat(vanishedIn(sides));
  }
  return found;
}
