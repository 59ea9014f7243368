import type { ReviewDocument } from '@/server/domain/reviews/review-document';
import type { Store } from '@/server/store/database/database';
import { toReview, type Review } from '@/server/store/reviews/reviews';
import type { Run } from '@/server/store/runs/runs';
import { IMPORT_TRIGGER } from './imported-reviews';

/** Review ids by the hash of the file that they were last imported from. */
export async function importedHashes(
  store: Store,
  repositoryId: string,
): Promise<Map<string, string>> {
  const sources = await store.sql.reviewSource.findMany({ where: { review: { repositoryId } } });
  return new Map(sources.map(({ hash, reviewId }) => [hash, reviewId]));
}

/** The stored review that a file is a version of. An id alone is no proof: others number too. */
export async function findSameReview(
  tx: Store,
  repositoryId: string,
  document: ReviewDocument,
): Promise<{ id: string; runId: string; origin: 'imported' | 'own' } | null> {
  const { id: key, branch, commit, review_type: type } = document;
  const second = new Date(document.created);
  const createdAt = { gte: second, lt: new Date(second.getTime() + 1000) };
  const row = await tx.sql.review.findFirst({
    where: { repositoryId, branch, commit, type, createdAt, OR: [{ key }, { source: { key } }] },
    select: { id: true, runId: true },
  });
  if (!row) return null;
  const sources = await tx.sql.reviewSource.count({ where: { reviewId: row.id } });
  return { ...row, origin: sources > 0 ? 'imported' : 'own' };
}

/** Those of `branches` that have a review of any of `commits`. */
export async function branchesWithReviewOf(
  tx: Store,
  repositoryId: string,
  { branches, commits }: { branches: string[]; commits: string[] },
): Promise<Set<string>> {
  const commit = { in: commits };
  const reviews = await tx.sql.review.findMany({
    where: { repositoryId, branch: { in: branches }, OR: [{ commit }, { run: { commit } }] },
    select: { branch: true },
  });
  return new Set(reviews.map(({ branch }) => branch));
}

/** The id of the newest imported run of a commit. */
export async function lastImportedRun(
  tx: Store,
  place: Pick<Run, 'repositoryId' | 'branch'> & { commits: string[] },
): Promise<string | undefined> {
  const { repositoryId, branch, commits } = place;
  const review = await tx.sql.review.findFirst({
    where: { repositoryId, branch, run: { trigger: IMPORT_TRIGGER, commit: { in: commits } } },
    orderBy: { id: 'desc' },
    select: { runId: true },
  });
  return review?.runId;
}

/** The topic's reviews that no other has taken the place of, the oldest first. */
export async function unlinkedReviews(tx: Store, topicId: string): Promise<Review[]> {
  const rows = await tx.sql.review.findMany({
    where: { topicId, supersededById: null },
    include: { run: { select: { createdAt: true } } },
  });
  // A file gives whole seconds.
  const secondOf = ({ createdAt }: { createdAt: Date }): number =>
    Math.floor(createdAt.getTime() / 1000);
  return rows
    .sort(
      (a, b) =>
        secondOf(a) - secondOf(b) ||
        +a.run.createdAt - +b.run.createdAt ||
        a.id.localeCompare(b.id, 'en'),
    )
    .map(({ run: _run, ...row }) => toReview(row));
}

/** The id of the topic's newest record of each of these findings. */
export async function newestRecords(
  tx: Store,
  { repositoryId, topicId }: Pick<Run, 'repositoryId' | 'topicId'>,
  identities: string[],
): Promise<Map<string, string>> {
  if (identities.length === 0) return new Map();
  const rows = await tx.sql.$queryRaw<{ identity: string; id: string }[]>`
    SELECT DISTINCT ON (identity) identity, f.id FROM "Finding" f JOIN "Run" r ON r.id = f."runId"
    WHERE f."repositoryId" = ${repositoryId} AND identity = ANY(${identities}) AND f."topicId" = ${topicId}
    ORDER BY identity, r."createdAt" DESC, f.id DESC`;
  return new Map(rows.map(({ identity, id }) => [identity, id]));
}
