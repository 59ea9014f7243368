import { squash } from '@/server/code/find-quote';
import { groupBy } from '@/server/domain/collections';
import { isJudgement, originName, type FindingDraft } from '@/server/domain/findings/finding';
import { comparePriority } from '@/server/domain/findings/priority';
import type { FollowedFinding } from './follow-history';
import { describeOneFault, likeness, overlap } from './likeness';

/** Any model may report again what another model or tool reported first. */
export function kindOf(finding: FindingDraft): string {
  return isJudgement(finding) ? 'judgement' : originName(finding.origin);
}

/** What a finding is about: its code or, for traces and whole files, its title. */
export function subjectOf({ evidence, title, traces }: FindingDraft): string {
  return squash(evidence && traces.length === 0 ? evidence : title);
}

/** How surely `now` is `known` again: 0 is not at all. */
function resemblance(now: FindingDraft, known: FollowedFinding): number {
  const [ours, theirs] = [subjectOf(now), subjectOf(known)];
  const isComputed = !isJudgement(now);
  const sameFault = isComputed || describeOneFault(now, known);
  if (now.file !== known.file) {
    const hasMoved = known.mayHaveMoved && !known.codeRemains && now.evidence !== null;
    return ours === theirs && sameFault && (hasMoved || now.traces.length > 0) ? 1 : 0;
  }
  const samePlace = overlap(now.lines, known.lines);
  const isDismissed = known.status === 'dismissed' || known.status === 'waived';
  if (ours === theirs && (sameFault || now.category === known.category)) {
    // A model rewords freely, but a dismissal must not silence a different, graver fault.
    const isGraver = comparePriority(now.priority, known.priority) < 0;
    if (isDismissed && !sameFault && isGraver) return 0;
    return samePlace ? 5 : 4;
  }
  if (!sameFault) return 0;
  const sharesCode = ours.includes(theirs) || theirs.includes(ours);
  if (!isComputed && (sharesCode || (samePlace && known.codeRemains))) return 3;
  // A dismissal was given for the code as it stood, and does not outlive an edit to it.
  if (isDismissed) return 0;
  const wasEdited = likeness(now.evidence ?? '', known.evidence ?? '') >= 0.5;
  return samePlace && (wasEdited || !isComputed) ? 2 : 0;
}

interface Pair {
  index: number;
  known: FollowedFinding;
  /** Compared in order; more is better. */
  rank: number[];
}

function rankOf(now: FindingDraft, known: FollowedFinding, score: number): number[] {
  const distance = Math.abs((now.lines?.[0] ?? 0) - (known.lines?.[0] ?? 0));
  // Of two that fit alike, one that the topic holds now must not be lost, least of all an open one.
  const isOpenAndMoved = score === 1 && known.status === 'open';
  const fit = [score, Number(known.isCurrent), likeness(now.title, known.title)];
  return [Number(known.status !== 'filtered'), ...fit, Number(isOpenAndMoved), -distance];
}

function bestFirst(a: Pair, b: Pair): number {
  return a.rank.map((value, place) => (b.rank[place] ?? 0) - value).find(Boolean) ?? 0;
}

function pairFinder(history: FollowedFinding[]): (now: FindingDraft, index: number) => Pair[] {
  const byFile = groupBy(history, (known) => `${kindOf(known)} ${known.file}`);
  const roaming = history.filter((known) => !known.codeRemains || known.traces.length > 0);
  const bySubject = groupBy(roaming, (known) => `${kindOf(known)} ${subjectOf(known)}`);
  return (now, index) => {
    const inFile = byFile.get(`${kindOf(now)} ${now.file}`) ?? [];
    const elsewhere = bySubject.get(`${kindOf(now)} ${subjectOf(now)}`) ?? [];
    // A file that does not say what raised a finding is imported as another tool's.
    const imported = (byFile.get(`judgement ${now.file}`) ?? []).filter(
      ({ origin, title }) => origin.kind === 'external' && title === now.title,
    );
    return [...new Set([...inFile, ...elsewhere, ...imported])].flatMap((known) => {
      const score = resemblance(now, known);
      return score === 0 ? [] : [{ index, known, rank: rankOf(now, known, score) }];
    });
  };
}

function exactly(finding: FindingDraft): string {
  const { file, lines, title } = finding;
  return JSON.stringify([kindOf(finding), file, lines, title, subjectOf(finding)]);
}

/**
 * Pairs faults with earlier findings, one to one and best first. Each fault is given as all of
 * its reports, since another rule or model may have led it last time.
 */
export function matchHistory(
  faults: FindingDraft[][],
  history: FollowedFinding[],
): (FollowedFinding | undefined)[] {
  // Most findings come back unchanged. Pairing those first spares comparing each with each.
  const unchanged = groupBy(
    history
      .filter((known) => known.status !== 'filtered')
      .sort((a, b) => Number(b.isCurrent) - Number(a.isCurrent)),
    exactly,
  );
  const matches = faults.map(([lead]) => lead && unchanged.get(exactly(lead))?.shift());
  const taken = new Set(matches);
  const pairsOf = pairFinder(history.filter((known) => !taken.has(known)));
  const pairs = faults.flatMap((reports, index) =>
    matches[index] ? [] : reports.flatMap((now) => pairsOf(now, index)),
  );
  for (const { index, known } of pairs.sort(bestFirst)) {
    if (matches[index] || taken.has(known)) continue;
    matches[index] = known;
    taken.add(known);
  }
  return matches;
}
