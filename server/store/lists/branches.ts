import { valuesOf, type Filter, type ListFilters } from '@/server/domain/list-filters';
import type { Store } from '@/server/store/database/database';

const RECENT_REVIEWS = 500;

/** Branches to suggest in a filter, the most recently reviewed first. */
export async function recentBranches(store: Store, repository?: Filter): Promise<string[]> {
  const chosen = valuesOf(repository);
  const listed = await store.sql.reviewSearch.findMany({
    where: chosen.length > 0 ? { repositoryId: { in: chosen } } : {},
    orderBy: [{ createdAt: 'desc' }, { id: 'asc' }],
    take: RECENT_REVIEWS,
    select: { branch: true },
  });
  return [...new Set(listed.map(({ branch }) => branch))];
}

async function branchesLike(
  store: Store,
  typed: string,
  repositories: string[],
): Promise<string[]> {
  const where = { repositoryId: { in: repositories }, branch: typed };
  if (await store.sql.run.findFirst({ where, select: { id: true } })) return [typed];
  const rows = await store.sql.$queryRaw<{ branch: string }[]>`
    SELECT DISTINCT branch FROM "Run"
    WHERE "repositoryId" = ANY(${repositories}) AND strpos(lower(branch), lower(${typed}::text)) > 0`;
  return rows.map(({ branch }) => branch);
}

/**
 * The branches that a filter selects, or null without one. A whole name selects only its branch,
 * so that `main` does not bring `maintenance` with it.
 */
export async function chosenBranches(
  store: Store,
  filters: Pick<ListFilters, 'branch' | 'repository'>,
  known: { id: string }[],
): Promise<string[] | null> {
  const [typed, chosen] = [valuesOf(filters.branch), valuesOf(filters.repository)];
  if (typed.length === 0) return null;
  const repositories = chosen.length > 0 ? chosen : known.map(({ id }) => id);
  const found = await Promise.all(typed.map((text) => branchesLike(store, text, repositories)));
  return found.flat();
}
