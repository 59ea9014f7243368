import type { Config } from '@/server/domain/settings/config';
import type { FindingStatus } from './finding';
import { reaches, type Priority } from './priority';

export type BlockingThresholds = Pick<Config, 'fix_threshold' | 'confidence_threshold'>;

/** Whether a finding reaches the thresholds. */
export function blocks(
  finding: { priority: Priority; confidence: number },
  thresholds: BlockingThresholds,
): boolean {
  return (
    reaches(finding.priority, thresholds.fix_threshold) &&
    finding.confidence >= thresholds.confidence_threshold
  );
}

export interface Weighed {
  status: FindingStatus;
  priority: Priority;
  confidence: number;
  taskByHand: boolean;
}

/** Whether a finding keeps its topic from being green, and so needs a task. */
export function isBlocker(finding: Weighed, thresholds: BlockingThresholds): boolean {
  return finding.status === 'open' && (finding.taskByHand || blocks(finding, thresholds));
}
