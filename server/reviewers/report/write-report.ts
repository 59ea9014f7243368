import type { TrackedFinding } from '@/server/domain/findings/finding';
import { BUILTIN_MODEL } from '@/server/domain/reviews/review-type';
import type { ReviewReport } from '@/server/reviewers/review-outcome';
import type { Session } from '@/server/reviewers/review-session';
import type { ReviewerWork } from '@/server/reviewers/reviewer-work';
import { recommend } from './recommend';
import { sortByStanding } from './standing';
import { summarise } from './summarise';

export function writeReport(
  { change, context }: Session,
  work: ReviewerWork,
  { allFindings, seconds }: { allFindings: TrackedFinding[]; seconds: number },
): ReviewReport {
  const { type, models, analysis, ledger } = work;
  const findings = allFindings.filter((finding) => finding.reviewType === type);
  const standing = sortByStanding(findings, context.config);
  const covered = change.files.filter((file) => !work.missed.has(file.path));
  const files =
    type === 'mlflow'
      ? [...new Set(findings.flatMap(({ file, filter }) => (file && !filter ? file : [])))]
      : covered.map((file) => file.path);
  return {
    type,
    model: models.join(', ') || BUILTIN_MODEL,
    summary: summarise(work, covered, standing),
    recommendations: recommend(work, change, standing),
    metrics: {
      ...analysis.metrics,
      files_reviewed: files.length,
      review_duration_seconds: Math.round(seconds * 10) / 10,
    },
    details: {
      ...analysis.details,
      ...(models.length > 0 && { filesRead: [...ledger.filesRead].sort() }),
    },
    files,
    findings,
    usage: ledger.usage,
  };
}
