import { localSession } from '@/server/cli/session/local-session';
import { count } from '@/server/domain/words';
import { exportMemory } from './large-data/export-memory';
import { INBOXES, PAGES, TOTALS, type Request, type Target } from './large-data/requests';
import { reviewTime } from './large-data/review-time';
import { REVIEWS, seed, type Seeded, type Size } from './large-data/seed';
import { milliseconds, percentile, samples, type Figure } from './support/figures';
import { startPostgres } from './support/postgres';
import { seeded } from './support/random';

const SIZE = count(REVIEWS, 'review');
const FULL_INBOX = { reviews: 20_000, waiting: 1000 };
const WARM_UP = 5;
const PAGE_SAMPLES = 300;
const TOTAL_SAMPLES = 20;

async function targetOf({ app, repositoryId }: Seeded): Promise<Target> {
  // Ids are hashes, so their order is unrelated to time.
  const runs = await app.db.sql.run.findMany({
    where: { branch: { not: 'main' }, supersededById: null },
    select: { id: true, branch: true, topicId: true, createdAt: true },
    orderBy: { id: 'asc' },
    take: PAGE_SAMPLES,
  });
  return { api: localSession(app).api, repositoryId, runs };
}

/** An answer that should show something and does not is no measurement. */
function time(request: Request, target: Target, index: number): Promise<number> {
  const run = target.runs[index % target.runs.length];
  if (!run) throw new Error('FIXPOINT_BENCH_REVIEWS must be at least 1000.');
  return milliseconds(async () => {
    const shown = await request.send(target, run);
    if ((shown.length === 0) === Boolean(request.isEmpty)) return;
    throw new Error(`${request.what} gave ${count(shown.length, 'row')}.`);
  });
}

function p95(times: number[]): number {
  return percentile(times.slice(WARM_UP), 0.95);
}

/**
 * The two sizes take turns, so that the machine's own ups and downs fall on both. They do so in a
 * random order, because garbage collection has a rhythm and would keep landing on the same one.
 */
async function pageFigures(request: Request, full: Target, tenth: Target): Promise<Figure[]> {
  const random = seeded(1);
  const larger: number[] = [];
  const smaller: number[] = [];
  for (let index = 0; index < WARM_UP + PAGE_SAMPLES; index += 1) {
    for (const target of random() < 0.5 ? [full, tenth] : [tenth, full]) {
      (target === full ? larger : smaller).push(await time(request, target, index));
    }
  }
  const growth = p95(larger) / p95(smaller);
  return [
    { what: `${request.what}, p95 at ${SIZE}`, value: p95(larger), unit: 'ms', atMost: 100 },
    { what: `${request.what}, against a tenth`, value: growth, unit: '×', atMost: 1.5 },
  ];
}

async function* requestFigures(full: Target, tenth: Target): AsyncIterable<Figure> {
  for (const request of PAGES) yield* await pageFigures(request, full, tenth);
  for (const request of TOTALS) {
    const times = await samples(WARM_UP + TOTAL_SAMPLES, (index) => time(request, full, index));
    yield { what: `${request.what}, p95 at ${SIZE}`, value: p95(times), unit: 'ms', atMost: 500 };
  }
}

/** Seeds a throwaway Postgres with each of `sizes`, for as long as `measure` takes. */
async function* withSeeded(
  sizes: Size[],
  measure: (...databases: Seeded[]) => AsyncIterable<Figure>,
): AsyncIterable<Figure> {
  const postgres = await startPostgres();
  const databases: Seeded[] = [];
  try {
    for (const size of sizes) databases.push(await seed(postgres.url, size));
    yield* measure(...databases);
  } finally {
    for (const { app } of databases) await app.close();
    await postgres.stop();
  }
}

/** Pages, insights and the export on a year of a large team's reviews. */
export function scale(): AsyncIterable<Figure> {
  const sizes = [REVIEWS, Math.round(REVIEWS / 10)].map((reviews) => ({ reviews, waiting: 50 }));
  return withSeeded(sizes, async function* (full, tenth) {
    yield* requestFigures(await targetOf(full), await targetOf(tenth));
    yield* await exportMemory(full, REVIEWS);
    yield await reviewTime(full, SIZE);
  });
}

/** The inbox of a team that has let a great many runs wait. */
export function fullInbox(): AsyncIterable<Figure> {
  return withSeeded([FULL_INBOX], async function* (database) {
    const target = await targetOf(database);
    for (const request of INBOXES) {
      const times = await samples(WARM_UP + PAGE_SAMPLES, (index) => time(request, target, index));
      const what = `${request.what}, p95 with ${count(FULL_INBOX.waiting, 'run')} waiting`;
      yield { what, value: p95(times), unit: 'ms', atMost: 100 };
    }
  });
}
