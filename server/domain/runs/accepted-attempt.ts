import type { AttemptOutcome } from './proof';

interface Attempt {
  keptTasks: string[];
  groups: { outcome: AttemptOutcome | null }[];
}

/** The last attempt that added to a fix that still stands. One that was given up has none. */
export function acceptedAttempt<T extends Attempt>(
  attempts: T[],
  tasks: { key: string; fixCommit: string | null }[],
): T | undefined {
  const fixed = new Set(tasks.flatMap(({ key, fixCommit }) => (fixCommit ? key : [])));
  return attempts.findLast(
    ({ keptTasks, groups }) =>
      groups.some(({ outcome }) => outcome === 'accepted') &&
      keptTasks.every((key) => fixed.has(key)),
  );
}
