import { groupBy } from '@/server/domain/collections';
import type { TrackedFinding } from '@/server/domain/findings/finding';
import { count } from '@/server/domain/words';
import type { OpenChange } from '@/server/reviewers/change/open-change';
import type { ReviewerWork } from '@/server/reviewers/reviewer-work';
import { titleAndPlace, type Standing } from './standing';

const MOST_NAMED = 5;
const FEWEST_FOR_A_PATTERN = 3;

const UNSEEN_WITHOUT_A_MODEL = {
  test: 'missing edge cases',
  value: 'wrong logic or a poor fit with the architecture',
  mlflow: 'causes in the code',
};

/** Findings of one title are one piece of advice. */
function advice(label: string, findings: TrackedFinding[]): string[] {
  const groups = [...groupBy(findings, (finding) => finding.title).values()];
  const named = groups.slice(0, MOST_NAMED).map(([first, ...others]) => {
    const more = others.length > 0 ? ` and ${count(others.length, 'more place')}` : '';
    const suggestion = first.suggestion.replace(/\s+/g, ' ');
    return `**${label}**: ${titleAndPlace(first)}${more}. ${suggestion}`.trim();
  });
  const rest = groups.slice(MOST_NAMED).flat().length;
  return rest > 0 ? [...named, `**${label}**: see ${count(rest, 'more finding')} above.`] : named;
}

function hotSpot(open: TrackedFinding[]): string[] {
  const [worst] = [...groupBy(open, (finding) => finding.file)]
    .filter(([file, inFile]) => file !== null && inFile.length >= FEWEST_FOR_A_PATTERN)
    .sort(([, a], [, b]) => b.length - a.length);
  if (!worst) return [];
  const [file, { length }] = worst;
  return [`**Look closer**: \`${file}\` holds ${length} of the findings. Read it as a whole.`];
}

function blindSpots({ type, models, failure }: ReviewerWork, change: OpenChange): string[] {
  const spots: string[] = [];
  if (type === 'test' && !change.attachments.some(({ kind }) => kind === 'coverage')) {
    spots.push('**Not measured**: add a coverage report to see which changed lines no test runs.');
  }
  if (models.length === 0 && !failure) {
    const unseen = UNSEEN_WITHOUT_A_MODEL[type];
    spots.push(`**Not checked**: only a model can find ${unseen}. Set ANTHROPIC_API_KEY for that.`);
  }
  return spots;
}

/** A numbered Markdown list, most urgent first. */
export function recommend(work: ReviewerWork, change: OpenChange, standing: Standing): string {
  const { blocking, advisory } = standing;
  const items = [
    ...(work.failure ? ['**First**: retry this review. What it did not cover is unknown.'] : []),
    ...advice('Before merging', blocking),
    ...advice('Follow-up', advisory),
    ...hotSpot([...blocking, ...advisory]),
    ...blindSpots(work, change),
  ];
  if (items.length === 0) return 'This review asks for no change.';
  return items.map((item, index) => `${index + 1}. ${item}`).join('\n');
}
