import type { FindingStatus, Lifecycle } from './finding';

interface Compared {
  identity: string;
  lifecycle: Lifecycle;
  status: FindingStatus;
}

/** `unchecked` findings are gone from the later review, though nothing showed them resolved. */
export type FindingChanges<T> = Record<Lifecycle | 'resolved' | 'unchecked', T[]>;

/** What became of the findings between one review of a branch and the next. */
export function compareFindings<T extends Compared>(earlier: T[], later: T[]): FindingChanges<T> {
  const before = earlier.filter(({ status }) => status !== 'filtered');
  const after = later.filter(({ status }) => status !== 'filtered');
  const known = new Set(before.map(({ identity }) => identity));
  const remaining = new Set(after.map(({ identity }) => identity));
  const changes: FindingChanges<T> = {
    regressed: [],
    new: [],
    ongoing: [],
    resolved: [],
    unchecked: [],
  };
  for (const finding of after) {
    // An imported finding is always stored as new.
    const carriedOver = finding.lifecycle === 'new' && known.has(finding.identity);
    changes[carriedOver ? 'ongoing' : finding.lifecycle].push(finding);
  }
  for (const finding of before.filter(({ identity }) => !remaining.has(identity))) {
    changes[finding.status === 'resolved' ? 'resolved' : 'unchecked'].push(finding);
  }
  return changes;
}
