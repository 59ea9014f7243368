import { groupBy } from '@/server/domain/collections';
import { blocks, type BlockingThresholds } from '@/server/domain/findings/eligibility';
import { isJudgement, originName, type FindingDraft } from '@/server/domain/findings/finding';
import { comparePriority } from '@/server/domain/findings/priority';
import type { Candidate } from './candidate';
import { describeOneFault, likeness, overlap } from './likeness';

/** One fault, with every report of it. */
export interface Cluster {
  lead: Candidate;
  duplicates: Candidate[];
}

/** One source does not report a fault twice: its two findings on a line are two faults. */
function sourceOf({ origin, reviewType }: FindingDraft): string {
  if (origin.kind === 'rule' || origin.kind === 'traces') return origin.kind;
  return `${origin.kind === 'sarif' ? origin.tool : originName(origin)} ${reviewType}`;
}

function samePlace(a: FindingDraft, b: FindingDraft): boolean {
  if (a.traces.some((trace) => b.traces.includes(trace))) return true;
  if (a.file === null || a.file !== b.file) return false;
  if (a.lines === null || b.lines === null) return likeness(a.title, b.title) >= 0.7;
  return overlap(a.lines, b.lines);
}

function repeats(finding: Candidate, { lead, duplicates }: Cluster): boolean {
  if (!samePlace(finding, lead)) return false;
  const sameLines = String(finding.lines) === String(lead.lines);
  const sibling = [lead, ...duplicates].find((other) => sourceOf(other) === sourceOf(finding));
  if (sibling) return isJudgement(finding) && sameLines && sibling.title === finding.title;
  const sameSpot = sameLines && finding.lines !== null && finding.category === lead.category;
  return sameSpot || describeOneFault(finding, lead);
}

/**
 * A report that blocks leads its cluster. Among those a rule goes before an opinion, because it
 * needs no verifier and can judge the fix exactly.
 */
function leadsFirst(thresholds: BlockingThresholds): (a: Candidate, b: Candidate) => number {
  return (a, b) =>
    Number(blocks(b, thresholds)) - Number(blocks(a, thresholds)) ||
    Number(isJudgement(a)) - Number(isJudgement(b)) ||
    comparePriority(a.priority, b.priority) ||
    b.confidence - a.confidence;
}

/** Groups reports of one fault across reviewers, models and tools. Filtered ones stay alone. */
export function mergeDuplicates(findings: Candidate[], thresholds: BlockingThresholds): Cluster[] {
  const ordered = findings.toSorted(leadsFirst(thresholds));
  const byPlace = groupBy(ordered, ({ reviewType, file }) =>
    reviewType === 'mlflow' ? null : file,
  );
  return [...byPlace.values()].flatMap((neighbours) => {
    const clusters: Cluster[] = [];
    for (const finding of neighbours) {
      const home = clusters.find((cluster) => !cluster.lead.filter && repeats(finding, cluster));
      if (home && !finding.filter) home.duplicates.push(finding);
      else clusters.push({ lead: finding, duplicates: [] });
    }
    return clusters;
  });
}
