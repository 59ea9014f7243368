import { inBatches } from '@/server/domain/collections';
import { removeOldLogs } from '@/server/platform/log-file';
import { daysAgo, retentionDays } from '@/server/platform/retention';
import type { App } from '@/server/services/app';
import {
  pruneActivity,
  pruneAttachments,
  pruneCache,
  pruneDeliveries,
  pruneLooseAttachments,
  runsToPrune,
  checkpointEmbedded,
  vacuumEmbedded,
} from '@/server/store/operate/prune';
import { pruneDependencies } from '@/server/workspace/dependencies/cache';

export interface Pruned {
  days: number;
  activityLines: number;
  attachments: number;
  cacheEntries: number;
  logFiles: number;
}

const RUNS_AT_ONCE = 100;

async function removeOlderThan(app: App, days: number): Promise<Pruned> {
  const before = daysAgo(days);
  const runIds = await runsToPrune(app.db, before);
  let activityLines = 0;
  let attachments = 0;
  for (const batch of inBatches(runIds, RUNS_AT_ONCE)) {
    activityLines += await pruneActivity(app.db, batch, before);
    attachments += await pruneAttachments(app.db, batch);
  }
  const cacheEntries = await pruneCache(app.db, before);
  await pruneDeliveries(app.db, before);

  const logFiles = removeOldLogs(app.home, before);
  const pruned = { days, activityLines, attachments, cacheEntries, logFiles };
  app.log.info(pruned, 'pruned old data');
  return pruned;
}

/** Removes logs and caches past their age, never a decision. Null if all is kept for ever. */
export async function pruneOldData(
  app: App,
  days = retentionDays(app.env),
): Promise<Pruned | null> {
  const pruned = days === null ? null : await removeOlderThan(app, days);
  await pruneLooseAttachments(app.db, daysAgo(1));
  await pruneDependencies(app.home, app.env, days ?? undefined);
  await vacuumEmbedded(app.db);
  return pruned;
}

/** Frees the embedded database's log, which also shortens its start after a crash. */
export function trimDatabaseLog(app: App): Promise<void> {
  return checkpointEmbedded(app.db);
}
