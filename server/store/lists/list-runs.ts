import type { Page, RunFilters } from '@/server/domain/list-filters';
import type { Store } from '@/server/store/database/database';
import { Prisma } from '@/server/store/generated/client';
import { summariseRuns, type RunSummary } from '@/server/store/runs/run-summaries';
import { keyset, PAGE_SIZE, toPage, type Place } from './keyset';

const MOST_SCANNED_ROWS = 1000;
const TEXT = Prisma.sql`run_text(id, title, branch, commit)`;

function wordsOf({ q = '' }: RunFilters): string[] {
  return q.split(/\s+/).filter(Boolean);
}

function conditionsOf(filters: RunFilters): Prisma.Sql[] {
  const { repository, branch, status } = filters;
  return [
    ...wordsOf(filters).map((word) => Prisma.sql`strpos(${TEXT}, lower(${word}::text)) > 0`),
    ...(repository ? [Prisma.sql`"repositoryId" = ${repository}`] : []),
    ...(branch ? [Prisma.sql`branch = ${branch}`] : []),
    ...(status ? [Prisma.sql`state = ${status}::"RunState"`] : []),
  ];
}

/** What the trigram index can say of the filters. */
function narrowingOf(filters: RunFilters): Prisma.Sql[] {
  return [...wordsOf(filters), filters.branch ?? '']
    .filter((text) => Array.from(text).length >= 3)
    .map((text) => Prisma.sql`trigrams(${TEXT}) @> trigrams(lower(${text}::text))`);
}

/** Common matches are among the next runs in order. Rare ones are quicker to find by the index. */
async function readPlaces(store: Store, filters: RunFilters): Promise<Place[]> {
  const { order, start } = keyset(filters);
  const matching = Prisma.join([start, ...conditionsOf(filters)], ' AND ');
  const pageOf = (runs: Prisma.Sql): Promise<Place[]> => store.sql.$queryRaw`
    SELECT id, "createdAt" FROM (${runs}) runs WHERE ${matching} ORDER BY ${order} LIMIT ${PAGE_SIZE + 1}`;
  const all = Prisma.sql`SELECT * FROM "Run"`;
  const narrowing = narrowingOf(filters);
  if (narrowing.length === 0) return pageOf(all);

  const next = await pageOf(
    Prisma.sql`${all} WHERE ${start} ORDER BY ${order} LIMIT ${MOST_SCANNED_ROWS}`,
  );
  if (next.length > PAGE_SIZE) return next;
  // OFFSET keeps the planner from trading the trigram index for the ordered one.
  return pageOf(Prisma.sql`${all} WHERE ${Prisma.join(narrowing, ' AND ')} OFFSET 0`);
}

/** Every word of a search must be part of the run's id, title, branch or commit. */
export async function listRuns(store: Store, filters: RunFilters): Promise<Page<RunSummary>> {
  const places = await readPlaces(store, filters);
  const page = toPage(places, filters);
  const rows = await summariseRuns(store, {
    where: { id: { in: page.rows.map(({ id }) => id) } },
    orderBy: [{ createdAt: 'desc' }, { id: 'asc' }],
  });
  return { ...page, rows };
}
