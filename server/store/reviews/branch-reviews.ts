import type { Store } from '@/server/store/database/database';
import { toFinding, type Finding } from '@/server/store/findings/findings';
import type { Task } from '@/server/store/findings/tasks';
import { toReview, type Review } from './reviews';

export interface ReviewWithFindings {
  review: Review;
  findings: Finding[];
  tasks: Task[];
}

const HEAD_COLUMNS = {
  runId: true,
  key: true,
  type: true,
  status: true,
  branch: true,
  commit: true,
  createdAt: true,
  updatedAt: true,
} as const;

export type StoredHead = Pick<Review, keyof typeof HEAD_COLUMNS>;

export type BranchRef = Pick<Review, 'repositoryId' | 'branch'>;

export type WhichReviews = { id: { in: string[] } } | { runId: { in: string[] } } | BranchRef;

export async function reviewsWithFindings(
  store: Store,
  where: WhichReviews,
): Promise<ReviewWithFindings[]> {
  const rows = await store.sql.review.findMany({
    where,
    include: { findings: { orderBy: { position: 'asc' }, include: { task: true } } },
  });
  return rows.map(({ findings, ...review }) => {
    const pairs = findings.map(({ task, ...row }) => ({ task, finding: toFinding(row) }));
    return {
      review: toReview(review),
      findings: pairs.map(({ finding }) => finding),
      tasks: pairs.flatMap(({ task, finding }) => (task ? [{ ...task, finding }] : [])),
    };
  });
}

/** Call it first: the transaction then does not see a review that is published while it reads. */
export async function holdSnapshot(tx: Store): Promise<void> {
  await tx.sql.$executeRaw`SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY`;
}

/** A branch's reviews without their text. */
export function reviewHeads(store: Store, where: BranchRef): Promise<StoredHead[]> {
  return store.sql.review.findMany({ where, select: HEAD_COLUMNS });
}

/** The repository's reviewed branches, in the order in which they were first stored. */
export function reviewedBranches(
  store: Store,
  repositoryId: string,
): Promise<{ branch: string; reviews: number }[]> {
  // Ids are UUIDs of version 7, which sort by time. An imported review's own date may be any.
  return store.sql.$queryRaw`
    SELECT branch, count(*)::int AS reviews FROM "Review" WHERE "repositoryId" = ${repositoryId}
    GROUP BY branch ORDER BY min(id COLLATE "C")`;
}
