import type { FileOutcome } from '@/server/domain/reviews/change';
import type { ReviewDocument } from '@/server/domain/reviews/review-document';
import type { Store } from '@/server/store/database/database';
import { IMPORT_TRIGGER } from '@/server/store/import/imported-reviews';
import type { RunToStore } from '@/server/store/import/imported-runs';
import { reviewsOfRun, type Review } from '@/server/store/reviews/reviews';
import { recordDecision } from '@/server/store/runs/move-run';
import { replaceFiles } from '@/server/store/runs/run-files';
import type { Run } from '@/server/store/runs/runs';
import type { CommitPlan } from './plan-commits';

type ReviewOutline = Pick<Review, 'key' | 'type' | 'status' | 'files'>;

interface Description {
  fields: Pick<Run, 'reviewers' | 'reviewerStatuses'>;
  files: FileOutcome[];
  /** For the event log. */
  text: string;
}

export function isUnfinished({ status }: ReviewOutline): boolean {
  return status === 'pending' || status === 'in_progress';
}

export function unfinishedReason({ key, status }: ReviewOutline): string {
  return `${key} was imported with the status ${status}, so its review never finished.`;
}

/** The run that a commit's first review begins. */
export function newRun(plan: CommitPlan, first: ReviewDocument, actor: string): RunToStore {
  const { repository, branch, place, settings, warnings } = plan;
  return {
    fields: {
      ...place,
      repositoryId: repository.id,
      state: 'reviewing',
      title: first.subject || branch,
      trigger: IMPORT_TRIGGER,
      prNumber: first.pr_number,
      branch,
      checkout: repository.path,
      uncommitted: false,
      reviewers: [first.review_type],
      settings,
      commandLineConfig: {},
      warnings,
      createdAt: new Date(first.created),
    },
    files: [],
    events: [
      { kind: 'transition', actor, text: 'review imported', fromState: null, toState: 'reviewing' },
    ],
  };
}

/** What a run says of the reviews that it holds. */
export function descriptionOf(reviews: ReviewOutline[]): Description {
  const paths = new Set(reviews.flatMap((review) => review.files));
  return {
    fields: {
      reviewers: reviews.map(({ type }) => type),
      reviewerStatuses: reviews.map((review) =>
        isUnfinished(review)
          ? { type: review.type, status: 'failed', reason: unfinishedReason(review) }
          : { type: review.type, status: 'completed', reason: null },
      ),
    },
    files: [...paths].map((path) => ({ path, status: 'reviewed', reason: null })),
    text: `imported ${reviews.map(({ key }) => key).join(', ')}`,
  };
}

export async function describeRun(tx: Store, locked: Run, actor: string): Promise<void> {
  const { files, ...decision } = descriptionOf(await reviewsOfRun(tx, locked.id));
  await replaceFiles(tx, locked.id, files);
  await recordDecision(tx, locked, { actor, ...decision });
}
