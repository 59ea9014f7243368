import { PRIORITIES, type Priority } from '@/server/domain/findings/priority';
import { valuesOf, type ListFilters, type Page } from '@/server/domain/list-filters';
import type { Database, Store } from '@/server/store/database/database';
import { Prisma } from '@/server/store/generated/client';
import { listRepositories } from '@/server/store/repositories';
import { chosenBranches } from './branches';
import { fillPage, keyset, PAGE_SIZE, toPage, type Place } from './keyset';
import { conditionWithoutStub, facet, searchCondition, type Facets } from './search-query';

interface List {
  table: 'ReviewSearch' | 'FindingSearch' | 'TaskSearch';
  filters: ListFilters;
  facets?: Facets;
  clauses?: string[];
}

interface Search {
  table: Prisma.Sql;
  order: Prisma.Sql;
  /** The part of the list that is left to read, which the ordered indexes can answer. */
  range: Prisma.Sql;
  condition: Prisma.Sql;
  /** What the term index can say of the condition. */
  narrowing: Prisma.Sql;
  withoutStub: Prisma.Sql | null;
  isKnownRare: boolean;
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

async function readBand(tx: Store, search: Search): Promise<Place[]> {
  const { narrowing, withoutStub } = search;
  if (search.isKnownRare) return sortMatches(tx, search, withoutStub ?? narrowing);
  const scanned = await scanInOrder(tx, search);
  if (scanned) return scanned;
  const canSkipStub = withoutStub !== null && (await isRare(tx, search, withoutStub));
  return sortMatches(tx, search, canSkipStub ? withoutStub : narrowing);
}

/** The clauses that select each band of a list. Rows are in the order of time within a band. */
function bandsOf({ table, filters }: List): string[][] {
  if (filters.sort !== 'priority') return [[]];
  const terms = (priorities: readonly Priority[]): string[] =>
    priorities.map((priority) => facet('priority', priority));
  if (table === 'ReviewSearch') {
    // A review ranks by its gravest finding, and comes last if it has none.
    const all = terms(PRIORITIES);
    const lacks = all.map((term) => `!${term}`);
    return [...all.map((term, rank) => [term, ...lacks.slice(0, rank)]), lacks];
  }
  const chosen = valuesOf(filters.priority);
  const listed = PRIORITIES.filter((priority) => chosen.length === 0 || chosen.includes(priority));
  return terms(listed).map((term) => [term]);
}

/** The search of each band that a page may reach, in the order of reading. */
async function planSearches(store: Store, list: List): Promise<Map<number, Search>> {
  const { filters } = list;
  const { q = '', repository, reviewer, priority, category, status } = filters;
  const repositories = await listRepositories(store);
  const branches = await chosenBranches(store, filters, repositories);
  if (branches?.names?.length === 0) return new Map();
  const facets = { repository, reviewer, priority, category, status, ...list.facets };
  const onBranches = branches ? Prisma.sql`AND ${branches.condition}` : Prisma.empty;
  const [only, another] = valuesOf(repository);
  const inRepository = only && !another ? Prisma.sql`AND "repositoryId" = ${only}` : Prisma.empty;
  const { order, start, band: first } = keyset(filters);

  const searches = bandsOf(list).map((clauses, band): [number, Search] => {
    const wanted = {
      search: q,
      repositories,
      facets,
      clauses: [...clauses, ...(list.clauses ?? [])],
    };
    const indexed = { ...wanted, facets: { ...facets, branch: branches?.names ?? undefined } };
    const search = {
      table: Prisma.raw(`"${list.table}"`),
      order,
      range: Prisma.sql`${band === first ? start : Prisma.sql`true`} ${inRepository}`,
      condition: Prisma.sql`${searchCondition(wanted)} ${onBranches}`,
      narrowing: Prisma.sql`${searchCondition(indexed)} ${onBranches}`,
      withoutStub: conditionWithoutStub(indexed),
      isKnownRare: branches?.haveFewRuns ?? false,
    };
    return [band, search];
  });
  return new Map(filters.before ? searches.slice(0, first + 1).reverse() : searches.slice(first));
}

async function readPlaces(tx: Store, searches: Map<number, Search>): Promise<Place[]> {
  await tx.sql.$queryRaw(FOLLOW_INDEXES);
  const places: Place[] = [];
  for (const [band, search] of searches) {
    places.push(...(await readBand(tx, search)).map((place) => ({ ...place, band })));
    if (places.length >= WANTED) break;
  }
  return places;
}

/** One page of a list. `load` fetches the rows with the given ids, in any order. */
export async function findPage<Row extends { id: string }>(
  db: Database,
  list: List,
  load: (ids: string[]) => Promise<Row[]>,
): Promise<Page<Row>> {
  const searches = await planSearches(db, list);
  const places = await db.transaction((tx) => readPlaces(tx, searches));
  return fillPage(toPage(places, list.filters), load);
}
