import { groupBy } from '@/server/domain/collections';
import type { FileOutcome } from '@/server/domain/reviews/change';
import type { ReviewerStatus } from '@/server/domain/reviews/review-type';
import type { Store } from '@/server/store/database/database';
import { IMPORT_TRIGGER } from '@/server/store/import/imported-reviews';
import { reviewsOfRuns, type Review } from '@/server/store/reviews/reviews';
import { appendToLogs, type NewEvent } from '@/server/store/runs/events';
import { replaceFiles } from '@/server/store/runs/run-files';
import { updateRun, type Run, type NewRun } from '@/server/store/runs/runs';
import { topicIdOf } from '@/server/store/topics/topics';
import type { CommitPlan } from './plan-commits';
import type { ReviewFile } from './read-uploads';

type ReviewOutline = Pick<Review, 'key' | 'type' | 'status' | 'files'>;

export function isUnfinished({ status }: ReviewOutline): boolean {
  return status === 'pending' || status === 'in_progress';
}

export function unfinishedReason({ key, status }: ReviewOutline): string {
  return `${key} was imported with the status ${status}, so its review never finished.`;
}

/** The run that a commit's first review begins. */
export function newRun(plan: CommitPlan, { document: first, record }: ReviewFile): NewRun {
  const { repository, branch, place, settings, warnings } = plan;
  return {
    ...place,
    repositoryId: repository.id,
    topicId: topicIdOf(repository.id, plan.topicKey),
    state: 'reviewing',
    title: record.run?.title || first.subject || branch,
    trigger: IMPORT_TRIGGER,
    prNumber: first.pr_number,
    branch,
    checkout: repository.path,
    uncommitted: false,
    reviewers: [],
    settings,
    commandLineConfig: {},
    warnings,
    createdAt: new Date(record.run?.started ?? first.created),
  };
}

function statusOf(review: ReviewOutline): ReviewerStatus {
  return isUnfinished(review)
    ? { type: review.type, status: 'failed', reason: unfinishedReason(review) }
    : { type: review.type, status: 'completed', reason: null };
}

/** Has each run say which reviews and files it now holds. */
export async function describeRuns(tx: Store, runs: Run[], actor: string): Promise<void> {
  const ids = runs.map(({ id }) => id);
  const files = new Map<string, FileOutcome[]>();
  const logs = new Map<string, NewEvent[]>();
  for (const [id, reviews] of groupBy(await reviewsOfRuns(tx, ids), ({ runId }) => runId)) {
    const paths = new Set(reviews.flatMap((review) => review.files));
    files.set(
      id,
      [...paths].map((path) => ({ path, status: 'reviewed', reason: null })),
    );
    const text = `imported ${reviews.map(({ key }) => key).join(', ')}`;
    logs.set(id, [{ kind: 'decision', actor, text }]);
    await updateRun(tx, id, {
      reviewers: reviews.map(({ type }) => type),
      reviewerStatuses: reviews.map(statusOf),
    });
  }
  await replaceFiles(tx, files);
  await appendToLogs(tx, logs);
}
