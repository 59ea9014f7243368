import type { TrackedFinding } from '@/server/domain/findings/finding';
import { countByPriority } from '@/server/domain/findings/priority';
import type { ChangedFile } from '@/server/domain/reviews/change';
import { count } from '@/server/domain/words';
import type { ReviewerWork } from '@/server/reviewers/reviewer-work';
import { listed, titleAndPlace, type Standing } from './standing';

function whatWasRead({ type, analysis }: ReviewerWork, files: ChangedFile[]): string {
  const stats = analysis.details.traceStats;
  if (type === 'mlflow') {
    const operations = count(stats?.operations.length ?? 0, 'operation');
    return `${count(stats?.traces ?? 0, 'trace')} with ${operations}`;
  }
  const lines = files.reduce((sum, file) => sum + file.additions + file.deletions, 0);
  return `${count(files.length, 'file')} (${count(lines, 'changed line')})`;
}

function opening(work: ReviewerWork, files: ChangedFile[]): string {
  const read = whatWasRead(work, files);
  if (work.failure) return `This review did not finish, and covers ${read}. ${work.failure}`;
  if (work.models.length === 0) return `The built-in analysers checked ${read}; no model looked.`;
  return `${listed([...work.models, 'the built-in analysers'])} reviewed ${read}.`;
}

function byPriority(findings: TrackedFinding[]): string {
  const counts = Object.entries(countByPriority(findings)).filter(([, amount]) => amount > 0);
  return counts.map(([priority, amount]) => `${amount} ${priority}`).join(', ');
}

function result({ blocking, advisory }: Standing, isPartial: boolean): string {
  const open = [...blocking, ...advisory];
  const [worst] = open;
  if (!worst) return isPartial ? '' : 'There is nothing to report.';
  const found = `${count(open.length, 'finding')} (${byPriority(open)})`;
  if (open.length === 1) {
    return `${found}, ${blocking.length === 0 ? 'not ' : ''}blocking: ${titleAndPlace(worst)}.`;
  }
  return `${found}, ${blocking.length || 'none'} blocking. The most serious: ${titleAndPlace(worst)}.`;
}

function setAside({ folded, dismissed, filtered }: Standing): string {
  const ofKind = (kind: string): number =>
    filtered.filter(({ filter }) => filter?.kind === kind).length;
  const amounts: [number, string][] = [
    [folded.length, 'below the severity threshold'],
    [dismissed.length, 'dismissed earlier'],
    [ofKind('duplicate'), 'merged into another finding'],
    [ofKind('refuted'), 'refuted by the verifier'],
    [ofKind('ungrounded'), 'not grounded in the code'],
  ];
  const parts = amounts.filter(([amount]) => amount > 0).map((part) => part.join(' '));
  return parts.length > 0 ? `Set aside: ${listed(parts)}.` : '';
}

function coverage({ analysis }: ReviewerWork): string {
  const uncovered = analysis.details.uncoveredLines;
  const lines = Object.values(uncovered ?? {}).flat().length;
  return lines > 0 ? `No test runs ${count(lines, 'changed line')}.` : '';
}

/** Written from the results, so that it can never disagree with them. */
export function summarise(work: ReviewerWork, files: ChangedFile[], standing: Standing): string {
  const found = result(standing, work.failure !== null);
  return [opening(work, files), found, coverage(work), setAside(standing)]
    .filter(Boolean)
    .join(' ');
}
