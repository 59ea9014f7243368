import { reachesThresholds } from '@/server/domain/findings/eligibility';
import { reaches, type Priority } from '@/server/domain/findings/priority';
import type { Config } from './config';

export const THRESHOLD_KEYS = [
  'severity_threshold',
  'fix_threshold',
  'confidence_threshold',
  'block_only_shown',
] as const;

export type Thresholds = Pick<Config, (typeof THRESHOLD_KEYS)[number]>;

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
  /** They are opinions that no test has borne out. */
  isArgued: boolean;
  /** What their repositories set for themselves, which the previewed thresholds do not change. */
  own: Partial<Thresholds>;
}

export interface ThresholdPreview {
  stored: number;
  /** How many of those are under thresholds of their repository's own. */
  underOwn: number;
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

const blocks: Test = (group, inherited) => {
  const thresholds = { ...inherited, ...group.own };
  return !(thresholds.block_only_shown && group.isArgued) && reachesThresholds(group, thresholds);
};

/** A finding that blocks is always shown, whatever its severity. */
const isReported: Test = (group, thresholds) =>
  reaches(group.priority, group.own.severity_threshold ?? thresholds.severity_threshold) ||
  blocks(group, thresholds);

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
    underOwn: tally(groups.filter(({ own }) => Object.keys(own).length > 0)).findings,
    blockingBefore: blocking(before),
    blockingAfter: blocking(after),
    startBlocking: onlyUnder(blocks, after, before),
    stopBlocking: onlyUnder(blocks, before, after),
    revealed: onlyUnder(isReported, after, before),
    folded: onlyUnder(isReported, before, after),
  };
}
