import type { ReviewDocument } from '@/server/domain/reviews/review-document';
import type { ReviewDetails } from '@/server/domain/reviews/review-metrics';
import type { Store } from '@/server/store/database/database';
import { toJson } from '@/server/store/database/storable';
import type { Prisma } from '@/server/store/generated/client';
import { toReview, type Review } from '@/server/store/reviews/reviews';
import type { Run } from '@/server/store/runs/runs';

export const IMPORT_TRIGGER = 'import';

export interface ReviewToStore {
  run: Run;
  /** Its id is the one that the review has here. */
  document: ReviewDocument;
  details: ReviewDetails;
  /** The id that the file gave, and the file's hash. */
  source: { key: string; hash: string };
}

function rowOf({ run, document, details }: ReviewToStore): Prisma.ReviewCreateManyInput {
  return {
    repositoryId: run.repositoryId,
    topicId: run.topicId,
    key: document.id,
    runId: run.id,
    type: document.review_type,
    version: document.version,
    status: document.status,
    branch: document.branch,
    commit: document.commit,
    prNumber: document.pr_number,
    reviewerAgent: document.reviewer_agent,
    reviewerModel: document.reviewer_model,
    subject: document.subject,
    activeForm: document.activeForm,
    title: document.title,
    summary: document.summary,
    recommendations: document.recommendations,
    files: document.files,
    metrics: toJson(document.metrics),
    extra: toJson(document.extra),
    details: toJson(details),
    createdAt: new Date(document.created),
    updatedAt: new Date(document.updated),
  };
}

const VERSION_REASON = 'Imported';

/** Stores reviews without their findings, and returns each beside what it was made from. */
export async function insertImportedReviews<Item extends ReviewToStore>(
  tx: Store,
  items: Item[],
): Promise<(Item & { review: Review })[]> {
  const rows = await tx.sql.review.createManyAndReturn({ data: items.map(rowOf) });
  const rowsByKey = new Map(rows.map((row) => [row.key, row]));
  const stored = items.flatMap((item) => {
    const row = rowsByKey.get(item.document.id);
    return row ? [{ ...item, review: toReview(row) }] : [];
  });
  await tx.sql.reviewSource.createMany({
    data: stored.map(({ review, source }) => ({ reviewId: review.id, ...source })),
  });
  await tx.sql.reviewVersion.createMany({
    data: rows.map(({ id, version }) => ({ reviewId: id, version, reason: VERSION_REASON })),
  });
  return stored;
}

/** Puts an edited file in the place of a review, which is left without findings. */
export async function replaceImportedReview(
  tx: Store,
  id: string,
  item: ReviewToStore,
): Promise<Review> {
  await tx.sql.finding.deleteMany({ where: { reviewId: id } });
  const data = {
    ...rowOf(item),
    versions: { create: { version: item.document.version, reason: VERSION_REASON } },
    source: { update: { hash: item.source.hash } },
  };
  return toReview(await tx.sql.review.update({ where: { id }, data }));
}
