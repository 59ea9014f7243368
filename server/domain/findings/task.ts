import type { FindingDraft } from './finding';

export const TASK_STATUSES = ['pending', 'in_progress', 'completed', 'cancelled'] as const;
export type TaskStatus = (typeof TASK_STATUSES)[number];

export const FIRST_TASK_NUMBER = 101;

/** The parameters of Claude Code's TaskCreate. */
export interface TaskText {
  subject: string;
  description: string;
  activeForm: string;
}

type TaskSource = Pick<FindingDraft, 'category' | 'title' | 'description' | 'suggestion' | 'file'>;

export function taskTextFor(finding: TaskSource): TaskText {
  const place = finding.file === null ? '' : ` in ${finding.file}`;
  return {
    subject: `Fix ${finding.category}: ${finding.title}`,
    description: `${finding.description}\n\nSuggestion: ${finding.suggestion}`,
    activeForm: `Fixing ${finding.category}${place}`,
  };
}

/** Stands in a task's `approvedBy` when no person looked. */
export const AUTO_APPROVER = 'approval: auto';
