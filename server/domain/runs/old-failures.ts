import type { Demonstration } from '@/server/domain/findings/demonstration';
import { count, shortCommit } from '@/server/domain/words';
import type { TestResult } from './test-results';

/** A line of `setup` or `checks` that fails before any fix. */
export interface OldFailure {
  command: string;
  /** Such as "`npm test` exited with status 1". */
  summary: string;
  /** The first of its failing tests. Empty where it names none. */
  tests: Pick<TestResult, 'name' | 'file'>[];
  /** How many tests fail in all. */
  total: number;
  /** The end of it, masked. */
  output: string;
}

/** How the checks stand on the commit that a fix starts from. */
export type OldFailures = { commit: string } & (
  | {
      status: 'checked';
      checks: string[];
      failures: OldFailure[];
      /** More fails, which is left out because a task is about it. */
      besides_tasks?: true;
    }
  | { status: 'unknown'; reason: string }
);

type ShownTask = { finding: { demonstration?: Demonstration | null } };

/** A failure that shows one of the tasks is the very thing to mend. */
export function lessShown(failures: OldFailure[], tasks: ShownTask[]): OldFailure[] {
  return failures.flatMap((failure) => {
    const shown = tasks.flatMap(({ finding: { demonstration: one } }) =>
      one?.kind === 'broken_test' && one.command === failure.command ? one : [],
    );
    const theirs = shown.flatMap((one) => one.tests ?? []);
    const tests = failure.tests.filter(
      (test) => !theirs.some(({ name, file }) => name === test.name && file === test.file),
    );
    if (shown.length > 0 && tests.length === 0) return [];
    const gone = failure.tests.length - tests.length;
    return gone === 0 ? failure : { ...failure, tests, total: failure.total - gone };
  });
}

/** What a person is told of: the failures that no task is about. */
export function besidesTasks(
  found: Extract<OldFailures, { status: 'checked' }>,
  tasks: ShownTask[],
): OldFailures {
  const failures = lessShown(found.failures, tasks);
  const isSame = found.failures.every((failure) => failures.includes(failure));
  return isSame ? found : { ...found, failures, besides_tasks: true };
}

interface Standing {
  fixStart: string;
  oldFailures: OldFailures | null;
}

/** Before an approval, what is known of another commit is no answer. */
export function oldFailuresBeforeApproval({ fixStart, oldFailures }: Standing): OldFailures {
  if (oldFailures?.commit === fixStart) return oldFailures;
  return { commit: fixStart, status: 'unknown', reason: 'The checks have not run on it yet.' };
}

/** In one sentence, without the names. */
export function describeOldFailures(known: OldFailures): string {
  const on = `on ${shortCommit(known.commit)}`;
  if (known.status === 'unknown') return `It is not known what already fails ${on}.`;
  const { checks, failures } = known;
  if (checks.length === 0) return `No check covers the change ${on}.`;
  if (failures.length === 0 && known.besides_tasks)
    return `Nothing fails ${on} but what the tasks are about.`;
  if (failures.length === 0) return `${count(checks.length, 'check passes', 'checks pass')} ${on}.`;
  const tests = failures.reduce((sum, { total }) => sum + total, 0);
  const commands = failures.filter(({ total }) => total === 0).length;
  const parts = [tests && count(tests, 'test'), commands && count(commands, 'command')];
  return `${parts.filter(Boolean).join(' and ')} already ${tests + commands === 1 ? 'fails' : 'fail'} ${on}.`;
}
