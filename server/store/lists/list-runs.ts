import { valuesOf, type Page, type RunFilters } from '@/server/domain/list-filters';
import type { Store } from '@/server/store/database/database';
import { Prisma } from '@/server/store/generated/client';
import { listRepositories, type Repository } from '@/server/store/repositories';
import { summariseRuns, type RunSummary } from '@/server/store/runs/run-summaries';
import { chosenBranches } from './branches';
import { fillPage, keyset, PAGE_SIZE, toPage, type Place } from './keyset';
import { runHasWord, runMayHaveWord } from './run-text';

const MOST_SCANNED_ROWS = 1000;

interface Condition {
  exact: Prisma.Sql;
  /** What an index can say of it, if anything. */
  narrowing?: Prisma.Sql | null;
}

async function runsOfTask(store: Store, word: string, known: Repository[]): Promise<string[]> {
  if (!/^task-\d+$/i.test(word)) return [];
  const where = { repositoryId: { in: known.map(({ id }) => id) }, key: word.toUpperCase() };
  const tasks = await store.sql.task.findMany({ where, select: { runId: true } });
  return tasks.map(({ runId }) => runId);
}

async function hasWord(store: Store, word: string, known: Repository[]): Promise<Condition> {
  const repositories = known
    .filter(({ name }) => name.toLowerCase().includes(word.toLowerCase()))
    .map(({ id }) => id);
  const runs = await runsOfTask(store, word, known);
  const others = [
    ...(repositories.length > 0 ? [Prisma.sql`"repositoryId" = ANY(${repositories})`] : []),
    ...(runs.length > 0 ? [Prisma.sql`id = ANY(${runs})`] : []),
  ];
  const orNamed = (inText: Prisma.Sql): Prisma.Sql =>
    Prisma.join([inText, ...others], ' OR ', '(', ')');
  const narrowing = runMayHaveWord(word);
  return { exact: orNamed(runHasWord(word)), narrowing: narrowing && orNamed(narrowing) };
}

async function conditionsOf(store: Store, filters: RunFilters): Promise<Condition[]> {
  const known = await listRepositories(store);
  const words = (filters.q ?? '').split(/\s+/).filter(Boolean);
  const conditions = await Promise.all(words.map((word) => hasWord(store, word, known)));
  const [repositories, states] = [valuesOf(filters.repository), valuesOf(filters.status)];
  if (repositories.length > 0)
    conditions.push({ exact: Prisma.sql`"repositoryId" = ANY(${repositories})` });
  if (states.length > 0)
    conditions.push({ exact: Prisma.sql`state = ANY(${states}::"RunState"[])` });
  const branches = await chosenBranches(store, filters, known);
  if (branches) {
    const { condition: exact, names } = branches;
    // The index of branches begins with the repository.
    const narrowing =
      names &&
      Prisma.sql`"repositoryId" = ANY(${known.map(({ id }) => id)}) AND branch = ANY(${names})`;
    conditions.push({ exact, narrowing });
  }
  return conditions;
}

/** Common matches are among the next runs in order. Rare ones are quicker to find by the index. */
async function readPlaces(store: Store, filters: RunFilters): Promise<Place[]> {
  const { order, start } = keyset(filters);
  const conditions = await conditionsOf(store, filters);
  const matching = Prisma.join([start, ...conditions.map(({ exact }) => exact)], ' AND ');
  const pageOf = (runs: Prisma.Sql): Promise<Place[]> => store.sql.$queryRaw`
    SELECT id, "createdAt" FROM (${runs}) runs WHERE ${matching} ORDER BY ${order} LIMIT ${PAGE_SIZE + 1}`;
  const all = Prisma.sql`SELECT * FROM "Run"`;
  const narrowing = conditions.flatMap((condition) => condition.narrowing ?? []);
  if (narrowing.length === 0) return pageOf(all);

  const next = await pageOf(
    Prisma.sql`${all} WHERE ${start} ORDER BY ${order} LIMIT ${MOST_SCANNED_ROWS}`,
  );
  if (next.length > PAGE_SIZE) return next;
  // OFFSET keeps the planner from trading the narrowing index for the ordered one.
  return pageOf(Prisma.sql`${all} WHERE ${Prisma.join(narrowing, ' AND ')} OFFSET 0`);
}

/**
 * Every word of a search must be part of the run's id, title, branch, commit or repository's name,
 * or be the id of one of its tasks.
 */
export async function listRuns(store: Store, filters: RunFilters): Promise<Page<RunSummary>> {
  return fillPage(toPage(await readPlaces(store, filters), filters), (ids) =>
    summariseRuns(store, ids),
  );
}
