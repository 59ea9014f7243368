import { valuesOf, type Filter, type ListFilters } from '@/server/domain/list-filters';
import type { Store } from '@/server/store/database/database';
import { Prisma } from '@/server/store/generated/client';
import { runMayHaveWord } from './run-text';

const RECENT_REVIEWS = 500;
const RECENT_RUNS = 500;
const COMMON_AMONG_RECENT = 25;
const MOST_NAMES = 200;
const FEW_RUNS = 200;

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

export interface ChosenBranches {
  /** On a column called `branch`. */
  condition: Prisma.Sql;
  /** For an index to look up. Null where there are too many for that to pay. */
  names: string[] | null;
  haveFewRuns: boolean;
}

interface Match {
  condition: Prisma.Sql;
  /** Null where there are too many to name. */
  branches: { name: string; runs: number }[] | null;
}

async function branchesLike(store: Store, typed: string, repositories: string[]): Promise<Match> {
  const where = { repositoryId: { in: repositories }, branch: typed };
  const runs = await store.sql.run.count({ where, take: FEW_RUNS + 1 });
  if (runs > 0)
    return { condition: Prisma.sql`branch = ${typed}`, branches: [{ name: typed, runs }] };

  const condition = Prisma.sql`strpos(lower(branch), lower(${typed}::text)) > 0`;
  const among = (chosen: Prisma.Sql): Promise<NonNullable<Match['branches']>> => store.sql
    .$queryRaw`
    SELECT branch AS name, count(*)::int AS runs
    FROM (SELECT branch, "repositoryId" FROM "Run" ${chosen}) chosen
    WHERE "repositoryId" = ANY(${repositories}) AND ${condition}
    GROUP BY branch LIMIT ${MOST_NAMES + 1}`;
  const recent = await among(Prisma.sql`ORDER BY "createdAt" DESC LIMIT ${RECENT_RUNS}`);
  if (recent.length >= COMMON_AMONG_RECENT) return { condition, branches: null };
  // OFFSET keeps the planner from trading the index of trigrams for that of branches.
  const all = await among(Prisma.sql`WHERE ${runMayHaveWord(typed) ?? condition} OFFSET 0`);
  return { condition, branches: all.length > MOST_NAMES ? null : all };
}

/**
 * The branches that a filter selects, or null without one. A whole name selects only its branch,
 * so that `main` does not bring `maintenance` with it.
 */
export async function chosenBranches(
  store: Store,
  filters: Pick<ListFilters, 'branch' | 'repository'>,
  known: { id: string }[],
): Promise<ChosenBranches | null> {
  const [typed, chosen] = [valuesOf(filters.branch), valuesOf(filters.repository)];
  if (typed.length === 0) return null;
  const repositories = chosen.length > 0 ? chosen : known.map(({ id }) => id);
  const found = await Promise.all(typed.map((text) => branchesLike(store, text, repositories)));
  const conditions = found.map(({ condition }) => condition);
  const condition = Prisma.join(conditions, ' OR ', '(', ')');
  if (found.some(({ branches }) => !branches))
    return { condition, names: null, haveFewRuns: false };
  const all = found.flatMap(({ branches }) => branches ?? []);
  const haveFewRuns = all.reduce((total, { runs }) => total + runs, 0) <= FEW_RUNS;
  return { condition, names: all.map(({ name }) => name), haveFewRuns };
}
