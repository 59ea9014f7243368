import { FixpointError } from '@/server/domain/errors';
import { FINISHED_STATES, STATE_LABELS } from '@/server/domain/runs/state-machine';
import type { App } from '@/server/services/app';
import { queueWebhook } from '@/server/services/deliveries/webhook';
import { keepExportCurrent } from '@/server/services/export/keep-export-current';
import type { Store } from '@/server/store/database/database';
import { queueSyncOfRun } from '@/server/store/pull-requests/pull-requests';
import { getRun, lockRun, type Run } from '@/server/store/runs/runs';
import { keepCommits } from './keep-commits';

export interface RunRef {
  runId: string;
  /** The version that the caller saw. If the run has moved on since, nothing is done. */
  version?: number;
}

export function requireVersion(run: Run, version: number | undefined): void {
  if (version === undefined || version === run.version) return;
  throw new FixpointError(
    'conflict',
    `Run ${run.id} has changed since you loaded it and is now ${STATE_LABELS[run.state].toLowerCase()}. ` +
      'Nothing was done: look again before you decide.',
  );
}

export interface ChangedRun {
  before: Run;
  after: Run;
}

/** Queues what a change to a run sends out of Fixpoint, in the transaction that makes the change. */
export async function queueNews(app: App, tx: Store, { before, after }: ChangedRun): Promise<void> {
  if (after.state !== before.state) await queueWebhook(app, tx, after);
  if (after.version !== before.version) await queueSyncOfRun(tx, after);
}

/** Tells the world outside the database of a change to a run, once that is committed. */
export async function publishChange(app: App, { before, after }: ChangedRun): Promise<void> {
  const isOver = ({ state }: Run): boolean => FINISHED_STATES.includes(state);
  if (isOver(before) !== isOver(after) || before.fixStart !== after.fixStart)
    await keepCommits(app, after);
  // Apply may have started a review of the work that it found on the branch.
  if (after.supersededById && !before.supersededById)
    await keepCommits(app, await getRun(app.db, after.supersededById));
  if (after.state !== before.state)
    app.log.info({ runId: after.id, from: before.state, to: after.state }, 'run changed state');
  if (after.version !== before.version) await keepExportCurrent(app, after);
}

/** Makes one change to a run under its lock, then tells the world outside the database. */
export async function underRunLock(
  app: App,
  { runId, version }: RunRef,
  change: (tx: Store, locked: Run) => Promise<unknown>,
): Promise<Run> {
  const changed = await app.db.transaction(async (tx) => {
    const before = await lockRun(tx, runId);
    requireVersion(before, version);
    await change(tx, before);
    const after = await getRun(tx, runId);
    await queueNews(app, tx, { before, after });
    return { before, after };
  });
  await publishChange(app, changed);
  return changed.after;
}
