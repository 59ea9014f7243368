import { blocks } from '@/server/domain/findings/eligibility';
import { reaches, type Priority } from '@/server/domain/findings/priority';
import type { Config } from './config';

export type Thresholds = Pick<
  Config,
  'severity_threshold' | 'fix_threshold' | 'confidence_threshold'
>;

export interface Tally {
  findings: number;
  /** A person approved the finding's task. */
  accepted: number;
  dismissed: number;
}

/** The stored findings of one priority and confidence, each counted once. */
export interface FindingGroup extends Tally {
  priority: Priority;
  confidence: number;
}

export interface ThresholdPreview {
  stored: number;
  blockingBefore: number;
  blockingAfter: number;
  startBlocking: Tally;
  stopBlocking: Tally;
  revealed: Tally;
  folded: Tally;
}

export function tally(groups: Tally[]): Tally {
  const sum = (key: keyof Tally): number => groups.reduce((total, group) => total + group[key], 0);
  return { findings: sum('findings'), accepted: sum('accepted'), dismissed: sum('dismissed') };
}

type Test = (group: FindingGroup, thresholds: Thresholds) => boolean;

/** A finding that blocks is always shown, whatever its severity. */
const isReported: Test = (group, thresholds) =>
  reaches(group.priority, thresholds.severity_threshold) || blocks(group, thresholds);

/** What would have gone differently for the stored findings under other thresholds. */
export function previewThresholds(
  groups: FindingGroup[],
  before: Thresholds,
  after: Thresholds,
): ThresholdPreview {
  const onlyUnder = (test: Test, these: Thresholds, others: Thresholds): Tally =>
    tally(groups.filter((group) => test(group, these) && !test(group, others)));
  const blocking = (thresholds: Thresholds): number =>
    tally(groups.filter((group) => blocks(group, thresholds))).findings;
  return {
    stored: tally(groups).findings,
    blockingBefore: blocking(before),
    blockingAfter: blocking(after),
    startBlocking: onlyUnder(blocks, after, before),
    stopBlocking: onlyUnder(blocks, before, after),
    revealed: onlyUnder(isReported, after, before),
    folded: onlyUnder(isReported, before, after),
  };
}
