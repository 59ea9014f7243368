import { groupBy } from '@/server/domain/collections';
import {
  isBlocker,
  type BlockingThresholds,
  type Weighed,
} from '@/server/domain/findings/eligibility';
import {
  locationOf,
  type FindingDraft,
  type FindingFilter,
  type FindingStatus,
} from '@/server/domain/findings/finding';
import { comparePriority, countByPriority, reaches } from '@/server/domain/findings/priority';
import { describeCounts } from '@/server/domain/findings/verdict';
import type { Config } from '@/server/domain/settings/config';
import { count, listed } from '@/server/domain/words';
import type { ReviewDetails } from './review-metrics';

export type Worded = Weighed &
  Pick<FindingDraft, 'title' | 'suggestion' | 'file' | 'lines'> & { filter: FindingFilter | null };

type Thresholds = BlockingThresholds & Pick<Config, 'severity_threshold'>;

/** A review's findings, sorted by what they ask of the reader. Each is in one list. */
type Sorted = Record<'blocking' | 'advisory' | 'folded' | Exclude<FindingStatus, 'open'>, Worded[]>;

/** How the opening of a review that failed begins. */
export const UNFINISHED = 'This review did not finish';

const MOST_NAMED = 5;
const FEWEST_FOR_A_PATTERN = 3;
const ADVICE = { blocking: 'Before merging', advisory: 'Follow-up', hotSpot: 'Look closer' };
const NOTHING_ASKED = 'This review asks for no change.';

function sort(findings: Worded[], thresholds: Thresholds): Sorted {
  const sorted: Sorted = {
    blocking: [],
    advisory: [],
    folded: [],
    dismissed: [],
    waived: [],
    resolved: [],
    filtered: [],
  };
  for (const finding of findings.toSorted((a, b) => comparePriority(a.priority, b.priority))) {
    const shown = reaches(finding.priority, thresholds.severity_threshold) ? 'advisory' : 'folded';
    const open = isBlocker(finding, thresholds) ? 'blocking' : shown;
    sorted[finding.status === 'open' ? open : finding.status].push(finding);
  }
  return sorted;
}

function titleAndPlace(finding: Worded): string {
  const place = locationOf(finding);
  return place ? `${finding.title} (\`${place}\`)` : finding.title;
}

/** Its counts are those of the review's badges and of its file: all that was not filtered. */
function result({ filtered: _filtered, ...sorted }: Sorted, isFinished: boolean): string {
  const all = Object.values(sorted).flat();
  if (all.length === 0) return isFinished ? 'There is nothing to report.' : '';
  const found = `${count(all.length, 'finding')} (${describeCounts(countByPriority(all))})`;
  const { blocking, advisory } = sorted;
  const [worst] = [...blocking, ...advisory];
  if (all.length === 1) {
    const verdict = `${found}, ${blocking.length === 0 ? 'not ' : ''}blocking`;
    return worst ? `${verdict}: ${titleAndPlace(worst)}.` : `${verdict}.`;
  }
  const verdict = `${found}, ${blocking.length || 'none'} blocking.`;
  return worst ? `${verdict} The most serious: ${titleAndPlace(worst)}.` : verdict;
}

function setAside({ folded, dismissed, waived, resolved, filtered }: Sorted): string {
  const ofKind = (kind: string): number =>
    filtered.filter(({ filter }) => filter?.kind === kind).length;
  const amounts: [number, string][] = [
    [folded.length, 'below the severity threshold'],
    [dismissed.length, 'dismissed'],
    [waived.length, 'waived'],
    [resolved.length, 'resolved'],
    [ofKind('duplicate'), 'merged into another finding'],
    [ofKind('refuted'), 'refuted by the verifier'],
    [ofKind('ungrounded'), 'not grounded in the code'],
  ];
  const parts = amounts.filter(([amount]) => amount > 0).map((part) => part.join(' '));
  return parts.length > 0 ? `Set aside: ${listed(parts)}.` : '';
}

function coverage({ uncoveredLines = {} }: ReviewDetails): string {
  const lines = Object.values(uncoveredLines).flat().length;
  return lines > 0 ? `No test runs ${count(lines, 'changed line')}.` : '';
}

/** Findings of one title are one piece of advice. */
function advice(label: string, findings: Worded[]): string[] {
  const groups = [...groupBy(findings, (finding) => finding.title).values()];
  const named = groups.slice(0, MOST_NAMED).map(([first, ...others]) => {
    const more = others.length > 0 ? ` and ${count(others.length, 'more place')}` : '';
    const suggestion = first.suggestion.replace(/\s+/g, ' ');
    return `**${label}**: ${titleAndPlace(first)}${more}. ${suggestion}`.trim();
  });
  const rest = groups.slice(MOST_NAMED).flat().length;
  return rest > 0 ? [...named, `**${label}**: see ${count(rest, 'more finding')} above.`] : named;
}

function hotSpot(open: Worded[]): string[] {
  const [worst] = [...groupBy(open, (finding) => finding.file)]
    .filter(([file, inFile]) => file !== null && inFile.length >= FEWEST_FOR_A_PATTERN)
    .sort(([, a], [, b]) => b.length - a.length);
  if (!worst) return [];
  const [file, { length }] = worst;
  return [
    `**${ADVICE.hotSpot}**: \`${file}\` holds ${length} of the findings. Read it as a whole.`,
  ];
}

/** What a review says of itself, whatever becomes of its findings. */
export interface Frame {
  details: ReviewDetails;
  /** Recommendations that name what the review could not look at. */
  blindSpots: string[];
}

/** Written from the findings, and again whenever they change, so that it never disagrees. */
export function wordReview(
  { details, blindSpots }: Frame,
  findings: Worded[],
  thresholds: Thresholds,
): { summary: string; recommendations: string } {
  const isFinished = !details.opening?.startsWith(UNFINISHED);
  const sorted = sort(findings, thresholds);
  const { blocking, advisory } = sorted;
  const sentences = [
    details.opening,
    result(sorted, isFinished),
    coverage(details),
    setAside(sorted),
  ];
  const items = [
    ...(isFinished ? [] : ['**First**: retry this review. What it did not cover is unknown.']),
    ...advice(ADVICE.blocking, blocking),
    ...advice(ADVICE.advisory, advisory),
    ...hotSpot([...blocking, ...advisory]),
    ...blindSpots,
  ];
  return {
    summary: sentences.filter(Boolean).join(' '),
    recommendations:
      items.map((item, index) => `${index + 1}. ${item}`).join('\n') || NOTHING_ASKED,
  };
}

/** The blind spots among recommendations that `wordReview` wrote. */
export function blindSpotsIn(recommendations: string): string[] {
  return recommendations.match(/(?<=^\d+\. )\*\*Not (measured|checked)\*\*.*/gm) ?? [];
}
