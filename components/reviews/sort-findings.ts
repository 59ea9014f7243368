import { lastShownLine } from '@/components/diff/diff-lines';
import { reaches, type Severity } from '@/server/domain/findings/priority';
import type { ReviewFinding, ShownFile } from './review-detail';

/** Findings by the line that they sit under. */
export type FileFindings = Map<number, ReviewFinding[]>;

export interface SortedFindings {
  reported: ReviewFinding[];
  /** The reported findings that the diff shows, by path. */
  inDiff: Map<string, FileFindings>;
  outside: ReviewFinding[];
  belowThreshold: ReviewFinding[];
  filtered: ReviewFinding[];
}

function placeFindings(
  findings: ReviewFinding[],
  files: ShownFile[],
): Pick<SortedFindings, 'inDiff' | 'outside'> {
  const hunksOf = new Map(files.map(({ path, hunks }) => [path, hunks]));
  const inDiff = new Map<string, FileFindings>();
  const outside: ReviewFinding[] = [];
  for (const finding of findings) {
    const { file, lines } = finding;
    const line = file && lines && lastShownLine(hunksOf.get(file) ?? [], lines);
    if (!file || !line) {
      outside.push(finding);
      continue;
    }
    const byLine: FileFindings = inDiff.get(file) ?? new Map();
    inDiff.set(file, byLine.set(line, [...(byLine.get(line) ?? []), finding]));
  }
  return { inDiff, outside };
}

/** Gives every finding one place on the page. One that has a task is never folded away. */
export function sortFindings(
  review: { findings: ReviewFinding[]; tasks: { findingId: string }[] },
  threshold: Severity,
  files: ShownFile[],
): SortedFindings {
  const withTask = new Set(review.tasks.map(({ findingId }) => findingId));
  const isReported = ({ id, priority }: ReviewFinding): boolean =>
    withTask.has(id) || reaches(priority, threshold);
  const kept = review.findings.filter(({ status }) => status !== 'filtered');
  const reported = kept.filter(isReported);
  return {
    reported,
    ...placeFindings(reported, files),
    belowThreshold: kept.filter((finding) => !isReported(finding)),
    filtered: review.findings.filter(({ status }) => status === 'filtered'),
  };
}

export function findingsOfFile(byLine: FileFindings | undefined): ReviewFinding[] {
  return [...(byLine?.values() ?? [])].flat();
}
