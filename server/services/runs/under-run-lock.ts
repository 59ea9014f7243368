import { FixpointError } from '@/server/domain/errors';
import type { App } from '@/server/services/app';
import { keepExportCurrent } from '@/server/services/export/keep-export-current';
import type { Store } from '@/server/store/database/database';
import { getRun, lockRun, type Run } from '@/server/store/runs/runs';
import { postWebhook } from './post-webhook';

export interface RunRef {
  runId: string;
  /** The version that the caller saw. If the run has moved on since, nothing is done. */
  version?: number;
}

/** Makes one change to a run under its lock, then tells the world outside the database. */
export async function underRunLock(
  app: App,
  { runId, version }: RunRef,
  change: (tx: Store, locked: Run) => Promise<unknown>,
): Promise<Run> {
  const { before, after } = await app.db.transaction(async (tx) => {
    const locked = await lockRun(tx, runId);
    if (version !== undefined && version !== locked.version) {
      throw new FixpointError(
        'conflict',
        `Run ${runId} has changed since you loaded it and is now ${locked.state}. ` +
          'Nothing was done: look again before you decide.',
      );
    }
    await change(tx, locked);
    return { before: locked, after: await getRun(tx, runId) };
  });
  if (after.state !== before.state) {
    app.log.info({ runId, from: before.state, to: after.state }, 'run changed state');
    await postWebhook(app, after);
  }
  if (after.version !== before.version) await keepExportCurrent(app, after);
  return after;
}
