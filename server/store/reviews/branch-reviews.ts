import { mapInTurns } from '@/server/platform/map-in-turns';
import type { Store } from '@/server/store/database/database';
import { toFinding, type Finding } from '@/server/store/findings/findings';
import type { Task } from '@/server/store/findings/tasks';
import type { Run } from '@/server/store/runs/runs';
import { toReview, type Review } from './reviews';

export interface ReviewWithFindings {
  review: Review;
  findings: Finding[];
  tasks: Task[];
  run: Pick<Run, keyof typeof RUN_COLUMNS> & { topic: { key: string } };
}

const RUN_COLUMNS = {
  state: true,
  trigger: true,
  title: true,
  commit: true,
  baseCommit: true,
  supersededById: true,
  createdAt: true,
} as const;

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
    include: {
      run: { select: { ...RUN_COLUMNS, topic: { select: { key: true } } } },
      findings: { orderBy: { position: 'asc' }, include: { task: true } },
    },
  });
  const reviews = rows.map(async ({ findings, run, ...review }) => {
    const pairs = await mapInTurns(findings, ({ task, ...row }) => ({
      task,
      finding: toFinding(row),
    }));
    return {
      review: toReview(review),
      run,
      findings: pairs.map(({ finding }) => finding),
      tasks: pairs.flatMap(({ task, finding }) => (task ? [{ ...task, finding }] : [])),
    };
  });
  return Promise.all(reviews);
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

/** The runs whose superseded reviews of a branch hold findings that still stand. */
export async function runsWithCarriedFindings(
  store: Store,
  { repositoryId, branch }: BranchRef,
): Promise<string[]> {
  const rows = await store.sql.$queryRaw<{ runId: string }[]>`
    SELECT DISTINCT "runId" FROM "Finding" WHERE NOT superseded AND carried IS NOT NULL AND "topicId" = ANY (ARRAY(
      SELECT DISTINCT "topicId" FROM "Run" WHERE "repositoryId" = ${repositoryId} AND branch = ${branch}
    )) AND branch = ${branch}`;
  return rows.map(({ runId }) => runId);
}
