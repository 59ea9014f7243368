import { countByPriority, type Priority } from '@/server/domain/findings/priority';
import type { ListFilters, Page } from '@/server/domain/list-filters';
import type { Database, Store } from '@/server/store/database/database';
import type { Prisma } from '@/server/store/generated/client';
import { findPage } from './find-page';

const COLUMNS = {
  id: true,
  key: true,
  type: true,
  status: true,
  title: true,
  branch: true,
  topicId: true,
  commit: true,
  reviewerModel: true,
  createdAt: true,
  repository: { select: { name: true } },
} satisfies Prisma.ReviewSelect;

export type ListedReview = Prisma.ReviewGetPayload<{ select: typeof COLUMNS }> & {
  counts: Record<Priority, number>;
};

async function loadReviews(store: Store, ids: string[]): Promise<ListedReview[]> {
  const [reviews, groups] = await Promise.all([
    store.sql.review.findMany({ where: { id: { in: ids } }, select: COLUMNS }),
    store.sql.finding.groupBy({
      by: ['reviewId', 'priority'],
      where: { reviewId: { in: ids }, status: { not: 'filtered' } },
      _count: true,
    }),
  ]);
  return reviews.map((review) => {
    const counts = countByPriority([]);
    for (const group of groups) {
      if (group.reviewId === review.id) counts[group.priority] = group._count;
    }
    return { ...review, counts };
  });
}

/** A priority or a category selects the reviews that have such a finding. */
export function listReviews(db: Database, filters: ListFilters): Promise<Page<ListedReview>> {
  return findPage(db, { table: 'ReviewSearch', filters }, (ids) => loadReviews(db, ids));
}
