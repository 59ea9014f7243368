import type { FindingFilter, FindingStatus } from './finding';
import type { Priority } from './priority';
import type { TaskStatus } from './task';

/** What can be decided about a finding. `task` also opens it. */
export type Choice =
  | { kind: 'dismiss' | 'waive'; reason: string | null }
  | { kind: 'reopen' | 'task' }
  | { kind: 'priority'; priority: Priority };

export type Decision = Choice & {
  createdAt: Date;
  /** A withdrawn decision counts for nothing, as if it had never been made. */
  withdrawnAt: Date | null;
};

/** What a finding's reviewer said of it. */
export interface AsReported {
  priority: Priority;
  filter: FindingFilter | null;
}

/** What the decisions on a finding come to. */
export interface Standing {
  status: Exclude<FindingStatus, 'resolved'>;
  statusReason: string | null;
  /** When its status was last decided. Null if nobody has had a say in it. */
  statusAt: Date | null;
  priority: Priority;
  /** What the reviewer gave, where a person has set the priority. */
  reportedPriority: Priority | null;
  taskByHand: boolean;
}

function after(standing: Standing, choice: Choice): Standing {
  switch (choice.kind) {
    case 'dismiss':
      return { ...standing, status: 'dismissed', statusReason: choice.reason };
    case 'waive':
      return { ...standing, status: 'waived', statusReason: choice.reason };
    case 'reopen':
      return { ...standing, status: 'open', statusReason: null };
    case 'task':
      return { ...standing, status: 'open', statusReason: null, taskByHand: true };
    case 'priority': {
      const reportedPriority = standing.reportedPriority ?? standing.priority;
      return { ...standing, priority: choice.priority, reportedPriority };
    }
  }
}

/** `decisions` are oldest first. Any of them can be withdrawn, and the others then hold as made. */
export function standingOf({ priority, filter }: AsReported, decisions: Decision[]): Standing {
  const times = decisions
    .filter(({ kind }) => kind !== 'priority')
    .map(({ createdAt, withdrawnAt }) => (withdrawnAt ?? createdAt).getTime());
  const untouched: Standing = {
    status: filter ? 'filtered' : 'open',
    statusReason: filter?.reason ?? null,
    statusAt: times.length > 0 ? new Date(Math.max(...times)) : null,
    priority,
    reportedPriority: null,
    taskByHand: false,
  };
  return decisions.filter(({ withdrawnAt }) => withdrawnAt === null).reduce(after, untouched);
}

/** Completes "<actor> …" for the findings that `names` names. */
export function describeChoice(choice: Choice, names: string): string {
  switch (choice.kind) {
    case 'dismiss':
    case 'waive': {
      const verb = choice.kind === 'dismiss' ? 'dismissed' : 'waived';
      return `${verb} ${names}${choice.reason ? `: ${choice.reason}` : ''}`;
    }
    case 'reopen':
      return `reopened ${names}`;
    case 'task':
      return `made a task of ${names}`;
    case 'priority':
      return `set ${names} to ${choice.priority}`;
  }
}

interface Decidable {
  status: FindingStatus;
  superseded: boolean;
}

/** Why nothing can be decided or undone about a finding now, or null if it can. */
export function whyUndecidable(
  finding: Decidable,
  task?: { status: TaskStatus } | null,
): string | null {
  if (finding.status === 'resolved') return 'already resolved';
  if (finding.superseded) return 'no longer reported';
  return task?.status === 'in_progress' ? 'being fixed' : null;
}
