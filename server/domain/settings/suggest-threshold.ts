import type { BlockingThresholds } from '@/server/domain/findings/eligibility';
import { reaches } from '@/server/domain/findings/priority';
import { tally, type FindingGroup, type Tally } from './threshold-preview';

export const DECISIONS_NEEDED = 30;

/** Stricter than the usual 5%, because the candidate is the best of many. */
const SIGNIFICANCE = 0.01;

export type ThresholdAdvice =
  | { kind: 'too_few'; decisions: number }
  /** `mistakes` are dismissed findings that block, and accepted ones that do not. */
  | { kind: 'keep'; decisions: number; mistakes: number }
  | { kind: 'move'; decisions: number; mistakes: number; to: number; mistakesThere: number };

function mistakesAt(groups: FindingGroup[], threshold: number): number {
  return groups.reduce(
    (sum, group) => sum + (group.confidence >= threshold ? group.dismissed : group.accepted),
    0,
  );
}

/** The chance of a split at least this uneven, in this direction, from tossing a fair coin. */
function signTest({ accepted, dismissed }: Tally): number {
  const tosses = accepted + dismissed;
  // In logarithms, since 2 ** -tosses is zero beyond a thousand tosses.
  let logTerm = -tosses * Math.LN2;
  let chance = 0;
  for (let heads = 0; heads <= Math.min(accepted, dismissed); heads += 1) {
    chance += Math.exp(logTerm);
    logTerm += Math.log((tosses - heads) / (heads + 1));
  }
  return chance;
}

/**
 * Finds the confidence threshold that disagrees with the fewest of people's decisions, the nearest
 * among equals. It is advised only if the decisions between it and today's are too one-sided to be
 * chance. Findings whose severity cannot block say nothing about it and are left out.
 */
export function suggestThreshold(all: FindingGroup[], today: BlockingThresholds): ThresholdAdvice {
  const groups = all.filter(({ priority }) => reaches(priority, today.fix_threshold));
  const { accepted, dismissed } = tally(groups);
  const decisions = accepted + dismissed;
  if (decisions < DECISIONS_NEEDED) return { kind: 'too_few', decisions };

  const from = today.confidence_threshold;
  const mistakes = mistakesAt(groups, from);
  const best = Array.from({ length: 101 }, (_, to) => ({ to, there: mistakesAt(groups, to) }))
    .toSorted((a, b) => a.there - b.there || Math.abs(a.to - from) - Math.abs(b.to - from))
    .at(0);
  if (!best) return { kind: 'keep', decisions, mistakes };

  const between = groups.filter(({ confidence }) => confidence >= from !== confidence >= best.to);
  if (signTest(tally(between)) >= SIGNIFICANCE) return { kind: 'keep', decisions, mistakes };
  return { kind: 'move', decisions, mistakes, to: best.to, mistakesThere: best.there };
}
