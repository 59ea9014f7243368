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
  | { status: 'checked'; checks: string[]; failures: OldFailure[] }
  | { status: 'unknown'; reason: string }
);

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
  if (failures.length === 0) return `${count(checks.length, 'check passes', 'checks pass')} ${on}.`;
  const tests = failures.reduce((sum, { total }) => sum + total, 0);
  const commands = failures.filter(({ total }) => total === 0).length;
  const parts = [tests && count(tests, 'test'), commands && count(commands, 'command')];
  return `${parts.filter(Boolean).join(' and ')} already ${tests + commands === 1 ? 'fails' : 'fail'} ${on}.`;
}
