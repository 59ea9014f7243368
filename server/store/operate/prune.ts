import { FINISHED_STATES } from '@/server/domain/runs/state-machine';
import type { Database, Store } from '@/server/store/database/database';

const NOTE_ACTOR = 'retention';
const CACHE_BATCH = 5000;

/** Runs that ended before `before` and still have activity or attachments. */
export async function runsToPrune(store: Store, before: Date): Promise<string[]> {
  const activity = { kind: 'activity', actor: { not: NOTE_ACTOR }, at: { lt: before } } as const;
  const runs = await store.sql.run.findMany({
    where: {
      state: { in: [...FINISHED_STATES] },
      stateSince: { lt: before },
      OR: [{ events: { some: activity } }, { attachments: { some: {} } }],
    },
    select: { id: true },
  });
  return runs.map(({ id }) => id);
}

/**
 * Removes the runs' activity, of which each run's last line becomes a note that says so. No event
 * is renumbered, so every cursor stays good. Returns how many lines are gone.
 */
export async function pruneActivity(store: Store, runIds: string[], before: Date): Promise<number> {
  const [{ lines }] = await store.sql.$queryRaw<[{ lines: number }]>`
    WITH old AS (
      SELECT "runId", number, max(number) OVER run AS last, count(*) OVER run AS lines
      FROM "RunEvent"
      WHERE "runId" = ANY(${runIds}) AND kind = 'activity' AND actor <> ${NOTE_ACTOR}
        AND at < ${before}
      WINDOW run AS (PARTITION BY "runId")
    ), removed AS (
      DELETE FROM "RunEvent" e USING old
      WHERE e."runId" = old."runId" AND e.number = old.number AND old.number < old.last
    ), noted AS (
      UPDATE "RunEvent" e
      SET actor = ${NOTE_ACTOR}, text = 'Lines of activity removed for their age: ' || old.lines
      FROM old WHERE e."runId" = old."runId" AND e.number = old.number AND old.number = old.last
    )
    SELECT count(*)::int AS lines FROM old`;
  return lines;
}

export async function pruneAttachments(store: Store, runIds: string[]): Promise<number> {
  return (await store.sql.attachment.deleteMany({ where: { runId: { in: runIds } } })).count;
}

/** Removes what a process stored for a run that it did not live to make. */
export async function pruneLooseAttachments(store: Store, before: Date): Promise<void> {
  await store.sql.attachment.deleteMany({ where: { runId: null, createdAt: { lt: before } } });
}

/** In batches, between which the embedded database's one connection serves others. */
export async function pruneCache(store: Store, before: Date): Promise<number> {
  for (let total = 0; ;) {
    const removed = await store.sql.$executeRaw`
      DELETE FROM "CacheEntry" WHERE "createdAt" < ${before} AND ctid = ANY(ARRAY(
        SELECT ctid FROM "CacheEntry" WHERE "createdAt" < ${before} LIMIT ${CACHE_BATCH}
      ))`;
    total += removed;
    if (removed < CACHE_BATCH) return total;
  }
}

/** Removes what Fixpoint has stopped trying to send. */
export async function pruneDeliveries(store: Store, before: Date): Promise<void> {
  await store.sql.delivery.deleteMany({
    where: { dueAt: null, holder: null, queuedAt: { lt: before } },
  });
}

/** The embedded database makes no checkpoints, so its log would grow for as long as it runs. */
export async function checkpointEmbedded(db: Database): Promise<void> {
  if (db.embedded) await db.sql.$executeRaw`CHECKPOINT`;
}

/** The embedded database has no autovacuum, to reuse freed space and keep the planner informed. */
export async function vacuumEmbedded(db: Database): Promise<void> {
  if (db.embedded) await db.sql.$executeRaw`VACUUM (ANALYZE)`;
}
