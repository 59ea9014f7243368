import type { ReviewerStatus } from '@/server/domain/reviews/review-type';
import type { RunState } from '@/server/domain/runs/state-machine';
import { isBlocker, type BlockingThresholds, type Weighed } from './eligibility';
import { PRIORITIES, countByPriority, type Priority } from './priority';

export interface TopicVerdict {
  /**
   * `unreviewed` and `reviewing` have no blocker so far, but the latest run has not finished its
   * review, so neither is green.
   */
  kind: 'green' | 'blocked' | 'reviewing' | 'unreviewed';
  blocking: Record<Priority, number>;
  waived: Record<Priority, number>;
  /** A person let the topic go on though a reviewer had failed. */
  reviewWaived: boolean;
}

interface LatestRun {
  state: RunState;
  settings: BlockingThresholds;
  reviewerStatuses: ReviewerStatus[];
}

const UNDER_WAY: RunState[] = ['working', 'queued', 'reviewing'];

/** Whether every reviewer that a run asked has had its say. */
export function isReviewed({ reviewerStatuses }: Pick<LatestRun, 'reviewerStatuses'>): boolean {
  return reviewerStatuses.length > 0 && reviewerStatuses.every(({ status }) => status !== 'failed');
}

function kindWithoutBlockers(run: LatestRun): TopicVerdict['kind'] {
  if (UNDER_WAY.includes(run.state)) return 'reviewing';
  return run.state === 'complete' || isReviewed(run) ? 'green' : 'unreviewed';
}

/** It follows from the topic's current findings, whatever the latest run happened to cover. */
export function verdictOf(findings: Weighed[], run: LatestRun): TopicVerdict {
  const blockers = findings.filter((finding) => isBlocker(finding, run.settings));
  const wentOn = ![...UNDER_WAY, 'failed', 'cancelled', 'superseded'].includes(run.state);
  return {
    kind: blockers.length > 0 ? 'blocked' : kindWithoutBlockers(run),
    blocking: countByPriority(blockers),
    waived: countByPriority(findings.filter(({ status }) => status === 'waived')),
    reviewWaived: wentOn && !isReviewed(run),
  };
}

/** "1 P0, 2 P1". Empty if there are none. */
export function describeCounts(counts: Record<Priority, number>): string {
  const present = PRIORITIES.filter((priority) => counts[priority] > 0);
  return present.map((priority) => `${counts[priority]} ${priority}`).join(', ');
}
