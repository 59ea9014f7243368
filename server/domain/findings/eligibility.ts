import type { Config } from '@/server/domain/settings/config';
import { isArgued, type FindingDraft, type FindingStatus } from './finding';
import { reaches, type Priority } from './priority';

export type BlockingThresholds = Pick<Config, 'fix_threshold' | 'confidence_threshold'> &
  Partial<Pick<Config, 'block_only_shown'>>;

type Rated = Pick<FindingDraft, 'priority' | 'confidence' | 'demonstration'> &
  Partial<Pick<FindingDraft, 'origin'>>;

export function reachesThresholds(finding: Rated, thresholds: BlockingThresholds): boolean {
  return (
    reaches(finding.priority, thresholds.fix_threshold) &&
    finding.confidence >= thresholds.confidence_threshold
  );
}

/** Whether a finding is grave enough, and sure enough, to block. */
export function blocks(finding: Rated, thresholds: BlockingThresholds): boolean {
  const { origin, demonstration } = finding;
  if (thresholds.block_only_shown && origin && isArgued({ origin, demonstration })) return false;
  return reachesThresholds(finding, thresholds);
}

/** For what was observed and is no opinion: it blocks under any thresholds. */
export function blockingPriority({ fix_threshold }: BlockingThresholds): Priority {
  return fix_threshold === 'critical' ? 'P0' : 'P1';
}

export interface Weighed extends Rated {
  status: FindingStatus;
  taskByHand: boolean;
}

/** Whether a finding keeps its topic from being green, and so needs a task. */
export function isBlocker(finding: Weighed, thresholds: BlockingThresholds): boolean {
  return finding.status === 'open' && (finding.taskByHand || blocks(finding, thresholds));
}
