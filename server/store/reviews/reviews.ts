import {
  bumpVersion,
  REVIEW_STATUSES,
  type DocumentExtra,
  type VersionBump,
} from '@/server/domain/reviews/review-document';
import type { ReviewDetails, ReviewMetrics } from '@/server/domain/reviews/review-metrics';
import type { Usage } from '@/server/domain/runs/usage';
import type { Store } from '@/server/store/database/database';
import { fromJson, toJson } from '@/server/store/database/storable';
import type { Review as ReviewRow } from '@/server/store/generated/client';
import { takeNumbers } from '@/server/store/repositories';

interface ReviewJson {
  metrics: ReviewMetrics;
  extra: DocumentExtra;
  details: ReviewDetails;
  usage: Usage | null;
}

export type Review = Omit<ReviewRow, keyof ReviewJson> & ReviewJson;
export type ReviewContent = Omit<
  Review,
  'id' | 'key' | 'version' | 'extra' | 'supersededById' | 'createdAt' | 'updatedAt'
> & { usage: Usage };

export function toReview(row: ReviewRow): Review {
  return {
    ...row,
    metrics: fromJson(row.metrics),
    extra: fromJson(row.extra),
    details: fromJson(row.details),
    usage: fromJson(row.usage),
  };
}

export async function reviewsOfRuns(store: Store, runIds: string[]): Promise<Review[]> {
  const where = { runId: { in: runIds } };
  return (await store.sql.review.findMany({ where, orderBy: { type: 'asc' } })).map(toReview);
}

export function reviewsOfRun(store: Store, runId: string): Promise<Review[]> {
  return reviewsOfRuns(store, [runId]);
}

export async function bumpReview(
  tx: Store,
  id: string,
  change: { bump: VersionBump; reason: string },
): Promise<void> {
  const review = await tx.sql.review.findUniqueOrThrow({
    where: { id },
    select: { version: true },
  });
  const version = bumpVersion(review.version, change.bump);
  await tx.sql.review.update({
    where: { id },
    data: {
      version,
      updatedAt: new Date(),
      versions: { create: { version, reason: change.reason } },
    },
    select: { id: true },
  });
}

export async function supersedeReview(
  tx: Store,
  id: string,
  by: Pick<Review, 'id' | 'key'>,
): Promise<void> {
  await tx.sql.review.update({
    where: { id },
    data: { status: 'superseded', supersededById: by.id },
    select: { id: true },
  });
  await bumpReview(tx, id, { bump: 'major', reason: `Superseded by ${by.key}` });
}

const CURRENT_STATUSES = REVIEW_STATUSES.filter((status) => status !== 'superseded');

async function supersedeEarlier(tx: Store, review: Review): Promise<void> {
  const { topicId, type } = review;
  const earlier = await tx.sql.review.findMany({
    where: { topicId, type, id: { not: review.id }, status: { in: CURRENT_STATUSES } },
    select: { id: true },
  });
  for (const { id } of earlier) await supersedeReview(tx, id, review);
}

export async function takeReviewKey(
  tx: Store,
  repositoryId: string,
  type: Review['type'],
): Promise<string> {
  const name = `REVIEW-${type}`;
  const number = await takeNumbers(tx, { repositoryId, name }, 1);
  return `${name}-${String(number).padStart(3, '0')}`;
}

function jsonColumns(
  content: ReviewContent,
): Record<'details' | 'usage', ReturnType<typeof toJson>> {
  return { details: toJson(content.details), usage: toJson(content.usage) };
}

async function insertReview(tx: Store, content: ReviewContent): Promise<Review> {
  const now = new Date();
  const data = {
    ...content,
    ...jsonColumns(content),
    key: await takeReviewKey(tx, content.repositoryId, content.type),
    version: '1.0.0',
    versions: { create: { version: '1.0.0', reason: 'Published' } },
    createdAt: now,
    updatedAt: now,
  };
  const review = toReview(await tx.sql.review.create({ data }));
  await supersedeEarlier(tx, review);
  return review;
}

/**
 * Stores a run's review of one type, without its findings, and supersedes the topic's earlier
 * one. A retried run keeps the review's id and replaces what it holds.
 */
export async function publishReview(tx: Store, content: ReviewContent): Promise<Review> {
  const where = { runId: content.runId, type: content.type };
  const earlier = await tx.sql.review.findFirst({ where, select: { id: true } });
  if (!earlier) return insertReview(tx, content);

  await bumpReview(tx, earlier.id, { bump: 'minor', reason: 'Reviewed again after a failure' });
  const data = { ...content, ...jsonColumns(content) };
  return toReview(await tx.sql.review.update({ where: earlier, data }));
}

export async function rewordReview(
  tx: Store,
  id: string,
  data: Pick<Review, 'summary' | 'recommendations'>,
): Promise<void> {
  await tx.sql.review.update({ where: { id }, data, select: { id: true } });
}

/** For a review that came already superseded, and so keeps its version. */
export async function linkReview(tx: Store, id: string, by: Pick<Review, 'id'>): Promise<void> {
  await tx.sql.review.update({
    where: { id },
    data: { supersededById: by.id },
    select: { id: true },
  });
}
