import type { Config } from '@/server/domain/settings/config';
import { reaches, type Priority } from './priority';

export type BlockingThresholds = Pick<Config, 'fix_threshold' | 'confidence_threshold'>;

/** Whether an open finding blocks its run and becomes a task. */
export function blocks(
  finding: { priority: Priority; confidence: number },
  thresholds: BlockingThresholds,
): boolean {
  return (
    reaches(finding.priority, thresholds.fix_threshold) &&
    finding.confidence >= thresholds.confidence_threshold
  );
}
