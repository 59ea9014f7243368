import type { TrackedFinding } from '@/server/domain/findings/finding';
import { addedLines } from '@/server/domain/reviews/change';
import type { Config } from '@/server/domain/settings/config';
import type { OpenChange } from '@/server/reviewers/change/open-change';
import type { ReviewerWork } from '@/server/reviewers/reviewer-work';
import type { FollowedFinding } from './follow-history';

interface Review {
  change: OpenChange;
  config: Config;
  works: ReviewerWork[];
  findings: TrackedFinding[];
}

/** Whether whatever raised a finding took part in this review. */
function couldRaise(known: FollowedFinding, work: ReviewerWork, review: Review): boolean {
  const { origin } = known;
  const { attachments } = review.change;
  switch (origin.kind) {
    case 'rule':
    case 'traces':
      return !review.config.disabled_rules.includes(origin.rule);
    case 'coverage': {
      const { measuredFiles } = work.analysis;
      if (!measuredFiles) return false;
      return !known.codeRemains || measuredFiles.includes(known.file ?? '');
    }
    case 'sarif':
      return (
        review.config.analyzers.some(({ name }) => name === origin.analyzer) ||
        attachments.some(({ kind, text }) => kind === 'sarif' && text.includes(origin.tool))
      );
    case 'model':
      return work.models.length > 0;
    case 'external':
      // Our models may never have seen what the other tool saw, so the code must have changed.
      return work.models.length > 0 && !known.codeRemains;
  }
}

/** Identities of open findings that this review was in a position to find again, and did not. */
export async function resolvedFindings(
  history: FollowedFinding[],
  review: Review,
): Promise<string[]> {
  const { change, works, findings } = review;
  const found = new Set(findings.map((finding) => finding.identity));
  const reviewed = new Map(change.files.map((file) => [file.path, file]));
  const existing = await change.head.files();

  function wasCovered(known: FollowedFinding, work: ReviewerWork): boolean {
    const { file: path, lines, codeRemains } = known;
    if (work.type === 'mlflow') return (work.analysis.details.traceStats?.traces ?? 0) > 0;
    if (path === null) return true;
    if (change.skipped.has(path) || work.missed.has(path)) return false;
    const file = reviewed.get(path);
    // A file that left the change was deleted or put back, or is merely older than a new base.
    if (!file) return !existing.has(path) || (known.evidence !== null && !codeRemains);
    if (!codeRemains || !lines || known.origin.kind === 'model') return true;
    return [...addedLines(file)].some((line) => line >= lines[0] && line <= lines[1]);
  }

  return history
    .filter(({ status, identity }) => ['open', 'waived'].includes(status) && !found.has(identity))
    .filter((known) => {
      const work = works.find(({ type }) => type === known.reviewType);
      if (!work || work.failure !== null) return false;
      return couldRaise(known, work, review) && wasCovered(known, work);
    })
    .map((known) => known.identity);
}
