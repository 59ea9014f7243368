import type { Outputs } from '@/components/api/trpc';
import type { Standing } from '@/components/runs/status-line';
import { countByPriority } from '@/server/domain/findings/priority';
import { FINISHED_STATES } from '@/server/domain/runs/state-machine';

export type RunDetail = Outputs['runs']['get'];
export type Run = RunDetail['run'];
export type Attempt = RunDetail['attempts'][number];
export type Finding = RunDetail['findings'][number];
export type TaskWithFinding = RunDetail['tasks'][number] & { finding: Finding };

export function tasksWithFindings({ tasks, findings, carried }: RunDetail): TaskWithFinding[] {
  const byId = new Map([...findings, ...carried].map((finding) => [finding.id, finding]));
  return tasks.flatMap((task) => {
    const finding = byId.get(task.findingId);
    return finding ? [{ ...task, finding }] : [];
  });
}

export function openTasks(detail: RunDetail): TaskWithFinding[] {
  return tasksWithFindings(detail).filter(
    ({ runId, status }) =>
      runId === detail.run.id && (status === 'pending' || status === 'in_progress'),
  );
}

export function unfinishedStep({ steps }: RunDetail): RunDetail['steps'][number] | undefined {
  return steps.find(({ status }) => status === 'pending' || status === 'running');
}

export function speaksForBranch({ run, topic }: RunDetail): boolean {
  return topic.runId === run.id;
}

/** The attempts at the fix in hand. Earlier ones were applied, or given up with a waiver. */
export function currentAttempts({ run, attempts }: RunDetail): Attempt[] {
  return attempts.filter(
    ({ number, start }) => number >= run.firstAttempt && start === run.fixStart,
  );
}

/** The branch is not green, and its latest run has nothing left to offer. */
export function needsReview(detail: RunDetail): boolean {
  const isOver = FINISHED_STATES.includes(detail.run.state);
  return speaksForBranch(detail) && isOver && detail.topic.verdict.kind !== 'green';
}

export function standingOf(detail: RunDetail): Standing {
  const { run, topic, attempts, acceptedAttempt } = detail;
  const none = countByPriority([]);
  const { blocking, waived } = speaksForBranch(detail)
    ? topic.verdict
    : { blocking: none, waived: none };
  const aReviewerFailed = run.reviewerStatuses.some(({ status }) => status === 'failed');
  return { ...run, blocking, waived, attempts: attempts.length, acceptedAttempt, aReviewerFailed };
}
