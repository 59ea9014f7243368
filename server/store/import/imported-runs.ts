import { randomBytes } from 'node:crypto';
import type { FileOutcome } from '@/server/domain/reviews/change';
import type { RunState } from '@/server/domain/runs/state-machine';
import type { Store } from '@/server/store/database/database';
import { toFinding, type Finding } from '@/server/store/findings/findings';
import type { Prisma } from '@/server/store/generated/client';
import { toReview, type Review } from '@/server/store/reviews/reviews';
import type { NewEvent } from '@/server/store/runs/events';
import { toRun, type NewRun, type Run } from '@/server/store/runs/runs';

// An import may make hundreds of runs, and a statement costs far more than a row. So each of
// these takes the same few statements for any number of runs.

export interface RunToStore {
  fields: NewRun & Pick<Run, 'fixStart' | 'warnings'>;
  files: FileOutcome[];
  events: Exclude<NewEvent, { kind: 'message' }>[];
}

/** Returns each run beside what it was made from. Nobody hears of a run until it first moves. */
export async function insertRuns<Item extends RunToStore>(
  tx: Store,
  items: Item[],
): Promise<(Item & { run: Run })[]> {
  const byId = new Map(items.map((item) => [randomBytes(6).toString('hex'), item]));
  const named = [...byId];
  const data = named.map(([id, { fields, events }]) => ({
    ...fields,
    id,
    lastEvent: events.length,
  }));
  const rows = await tx.sql.run.createManyAndReturn({ data: data as Prisma.RunCreateManyInput[] });
  await tx.sql.runFile.createMany({
    data: named.flatMap(([runId, { files }]) => files.map((file) => ({ ...file, runId }))),
  });
  await tx.sql.runEvent.createMany({
    data: named.flatMap(([runId, { events }]) =>
      events.map((event, index) => ({ ...event, runId, number: index + 1 })),
    ),
  });
  return rows.flatMap((row) => {
    const item = byId.get(row.id);
    return item ? [{ ...item, run: toRun(row) }] : [];
  });
}

/** As `lockRun`, oldest first. */
export async function lockRuns(tx: Store, ids: string[]): Promise<Run[]> {
  await tx.sql.$executeRaw`SELECT 1 FROM "Run" WHERE id = ANY(${ids}::text[]) FOR NO KEY UPDATE`;
  const rows = await tx.sql.run.findMany({
    where: { id: { in: ids } },
    orderBy: [{ createdAt: 'asc' }, { branch: 'asc' }],
  });
  return rows.map(toRun);
}

export async function runStates(store: Store, ids: string[]): Promise<Map<string, RunState>> {
  const where = { id: { in: ids } };
  const runs = await store.sql.run.findMany({ where, select: { id: true, state: true } });
  return new Map(runs.map(({ id, state }) => [id, state]));
}

export async function reviewsOfRuns(store: Store, runIds: string[]): Promise<Review[]> {
  const where = { runId: { in: runIds } };
  return (await store.sql.review.findMany({ where, orderBy: { type: 'asc' } })).map(toReview);
}

export async function openFindingsWithoutTask(tx: Store, runIds: string[]): Promise<Finding[]> {
  const rows = await tx.sql.finding.findMany({
    where: { runId: { in: runIds }, status: 'open', superseded: false, task: null },
    orderBy: [{ reviewType: 'asc' }, { position: 'asc' }],
  });
  return rows.map(toFinding);
}

/** A run without any has no entry. */
export async function countPendingTasks(tx: Store, runIds: string[]): Promise<Map<string, number>> {
  const groups = await tx.sql.task.groupBy({
    by: 'runId',
    where: { runId: { in: runIds }, status: 'pending' },
    _count: true,
  });
  return new Map(groups.map(({ runId, _count }) => [runId, _count]));
}
