import type { Store } from '@/server/store/database/database';

const RECENT_REVIEWS = 500;

/** Branches to suggest in a filter, the most recently reviewed first. */
export async function recentBranches(store: Store, repositoryId?: string): Promise<string[]> {
  const listed = await store.sql.reviewSearch.findMany({
    where: { repositoryId },
    orderBy: [{ createdAt: 'desc' }, { id: 'asc' }],
    take: RECENT_REVIEWS,
    select: { review: { select: { branch: true } } },
  });
  return [...new Set(listed.map(({ review }) => review.branch))];
}
