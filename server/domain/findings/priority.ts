export const PRIORITIES = ['P0', 'P1', 'P2', 'P3'] as const;
export type Priority = (typeof PRIORITIES)[number];

export const SEVERITIES = ['critical', 'high', 'medium', 'low'] as const;
export type Severity = (typeof SEVERITIES)[number];

export const PRIORITY_OF: Record<Severity, Priority> = {
  critical: 'P0',
  high: 'P1',
  medium: 'P2',
  low: 'P3',
};

export const SEVERITY_OF: Record<Priority, Severity> = {
  P0: 'critical',
  P1: 'high',
  P2: 'medium',
  P3: 'low',
};

/** Sorts the most serious first. */
export function comparePriority(a: Priority, b: Priority): number {
  return PRIORITIES.indexOf(a) - PRIORITIES.indexOf(b);
}

export function reaches(priority: Priority, threshold: Severity): boolean {
  return comparePriority(priority, PRIORITY_OF[threshold]) <= 0;
}

export function countByPriority(items: { priority: Priority }[]): Record<Priority, number> {
  const counts = { P0: 0, P1: 0, P2: 0, P3: 0 };
  for (const item of items) counts[item.priority] += 1;
  return counts;
}
