import type { ListFilters, Page } from '@/server/domain/list-filters';
import type { Database, Store } from '@/server/store/database/database';
import { Prisma } from '@/server/store/generated/client';
import { keyset, PAGE_SIZE, toPage, type Place } from './keyset';
import { conditionWithoutStub, searchCondition, type Facets } from './search-query';

type SearchTable = 'ReviewSearch' | 'FindingSearch' | 'TaskSearch';

interface Search {
  table: Prisma.Sql;
  order: Prisma.Sql;
  /** The part of the list that is left to read, which the ordered indexes can answer. */
  range: Prisma.Sql;
  condition: Prisma.Sql;
  withoutStub: Prisma.Sql | null;
}

const WANTED = PAGE_SIZE + 1;
const MOST_SCANNED_ROWS = 10_000;
const MOST_CANDIDATES = 5000;

// Each query below is written for one index. The planner cannot tell a rare term from a common one.
const FOLLOW_INDEXES = Prisma.sql`
  SELECT set_config('enable_seqscan', 'off', true), set_config('enable_sort', 'off', true),
    set_config('jit', 'off', true), set_config('work_mem', '32MB', true)`;

/** Reads the list in order, which is quick for common matches. Null when it gives up. */
async function scanInOrder(tx: Store, search: Search): Promise<Place[] | null> {
  const { table, range, order, condition } = search;
  const listed = Prisma.sql`FROM ${table} WHERE ${range} ORDER BY ${order}`;
  const rows = await tx.sql.$queryRaw<Place[]>`
    SELECT id, "createdAt" FROM (SELECT * ${listed} LIMIT ${MOST_SCANNED_ROWS}) listed
    WHERE ${condition} ORDER BY ${order} LIMIT ${WANTED}`;
  if (rows.length === WANTED) return rows;
  const unread = await tx.sql.$queryRaw<Place[]>`
    SELECT id ${listed} OFFSET ${MOST_SCANNED_ROWS} LIMIT 1`;
  return unread.length === 0 ? rows : null;
}

/** Sorts what the term index finds for `narrowing`, which is quick when that is little. */
function sortMatches(tx: Store, search: Search, narrowing: Prisma.Sql): Promise<Place[]> {
  const { table, range, order, condition } = search;
  return tx.sql.$queryRaw`
    WITH found AS MATERIALIZED (
      SELECT id, "createdAt", "repositoryId", ${condition} AS matches FROM ${table} WHERE ${narrowing}
    )
    SELECT id, "createdAt" FROM found WHERE matches AND ${range} ORDER BY ${order} LIMIT ${WANTED}`;
}

async function isRare(tx: Store, { table }: Search, condition: Prisma.Sql): Promise<boolean> {
  const beyond = await tx.sql.$queryRaw<Place[]>`
    SELECT id FROM ${table} WHERE ${condition} OFFSET ${MOST_CANDIDATES} LIMIT 1`;
  return beyond.length === 0;
}

async function readPlaces(tx: Store, search: Search): Promise<Place[]> {
  const { condition, withoutStub } = search;
  await tx.sql.$queryRaw(FOLLOW_INDEXES);
  const scanned = await scanInOrder(tx, search);
  if (scanned) return scanned;
  const canSkipStub = withoutStub !== null && (await isRare(tx, search, withoutStub));
  return sortMatches(tx, search, canSkipStub ? withoutStub : condition);
}

/** One page of a list. `load` fetches the rows with the given ids, in any order. */
export async function findPage<Row extends { id: string }>(
  db: Database,
  list: { table: SearchTable; filters: ListFilters; facets?: Facets },
  load: (ids: string[]) => Promise<Row[]>,
): Promise<Page<Row>> {
  const { q = '', repository, branch, reviewer, priority, category, status } = list.filters;
  const facets = { repository, branch, reviewer, priority, category, status, ...list.facets };
  const { order, start } = keyset(list.filters);
  const search = {
    table: Prisma.raw(`"${list.table}"`),
    order,
    range: repository ? Prisma.sql`"repositoryId" = ${repository} AND ${start}` : start,
    condition: searchCondition(q, facets),
    withoutStub: conditionWithoutStub(q, facets),
  };
  const places = await db.transaction((tx) => readPlaces(tx, search));
  const page = toPage(places, list.filters);
  const ids = page.rows.map(({ id }) => id);
  const loaded = new Map((await load(ids)).map((row) => [row.id, row]));
  return { ...page, rows: ids.flatMap((id) => loaded.get(id) ?? []) };
}
