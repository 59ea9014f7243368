import type { Priority } from '@/server/domain/findings/priority';

const HOUR_MS = 60 * 60 * 1000;
const ITERATION_MS = 7 * 24 * HOUR_MS;

export const SLAS: Record<Priority, { label: string; allowed: string; ms: number | null }> = {
  P0: { label: 'Immediate', allowed: 'one hour', ms: HOUR_MS },
  P1: { label: 'Same iteration', allowed: 'one week', ms: ITERATION_MS },
  P2: { label: 'Next iteration', allowed: 'two weeks', ms: 2 * ITERATION_MS },
  P3: { label: 'Backlog', allowed: 'no deadline', ms: null },
};

export interface Deadline {
  priority: Priority;
  at: Date;
}

/** The deadline that comes first, if any of the findings has one. */
export function firstDeadline(findings: { priority: Priority; since: Date }[]): Deadline | null {
  const deadlines = findings.flatMap(({ priority, since }) => {
    const { ms } = SLAS[priority];
    return ms === null ? [] : [{ priority, at: new Date(since.getTime() + ms) }];
  });
  return deadlines.toSorted((a, b) => a.at.getTime() - b.at.getTime())[0] ?? null;
}
