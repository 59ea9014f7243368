import { FixpointError } from '@/server/domain/errors';
import type { Store } from '@/server/store/database/database';
import { toFinding, type Finding } from '@/server/store/findings/findings';
import type { Prisma, ReviewVersion } from '@/server/store/generated/client';
import { toReview, type Review } from './reviews';

const LINK = { id: true, key: true, type: true, commit: true, status: true } as const;

type ReviewLink = Prisma.ReviewGetPayload<{ select: typeof LINK }>;

export interface ReviewNeighbours {
  /** The reviews of the same run, this one among them. */
  ofRun: ReviewLink[];
  previous: ReviewLink | null;
  next: ReviewLink | null;
  /** The branch's current review of this type, when that is not `next` already. */
  latest: ReviewLink | null;
}

export async function getReview(store: Store, id: string): Promise<Review> {
  const row = await store.sql.review.findUnique({ where: { id } });
  if (row) return toReview(row);
  throw new FixpointError(
    'not_found',
    `There is no review "${id}". Find it in the list of reviews.`,
  );
}

export function versionsOfReview(store: Store, reviewId: string): Promise<ReviewVersion[]> {
  return store.sql.reviewVersion.findMany({ where: { reviewId }, orderBy: { id: 'desc' } });
}

export async function findingsOfReview(store: Store, reviewId: string): Promise<Finding[]> {
  const rows = await store.sql.finding.findMany({
    where: { reviewId },
    orderBy: { position: 'asc' },
  });
  return rows.map(toFinding);
}

export async function neighboursOfReview(store: Store, review: Review): Promise<ReviewNeighbours> {
  const { topicId, type, supersededById } = review;
  const newest = (where: Prisma.ReviewWhereInput): Promise<ReviewLink | null> =>
    store.sql.review.findFirst({
      where: { topicId, type, ...where },
      orderBy: { createdAt: 'desc' },
      select: LINK,
    });
  const [ofRun, previous, next, current] = await Promise.all([
    store.sql.review.findMany({
      where: { runId: review.runId },
      orderBy: { type: 'asc' },
      select: LINK,
    }),
    newest({ supersededById: review.id }),
    supersededById ? newest({ id: supersededById }) : null,
    review.status === 'superseded' ? newest({ status: { not: 'superseded' } }) : null,
  ]);
  return { ofRun, previous, next, latest: current?.id === next?.id ? null : current };
}
