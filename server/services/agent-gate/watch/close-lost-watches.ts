import { FixpointError } from '@/server/domain/errors';
import { noteMissedWork } from '@/server/platform/missed-work';
import { forgetWatcher, runsOfDeadWatchers } from '@/server/platform/watcher-notes';
import type { App } from '@/server/services/app';
import { underRunLock } from '@/server/services/runs/under-run-lock';
import { moveRun } from '@/server/store/runs/move-run';
import { GATE } from '@/server/services/agent-gate/agent-work';
import { releaseSession } from './watch-agent';

const LOST = 'its watcher ended without handing the work in';

/** Nothing is handed in: by now the checkout may hold other work, and its branch newer runs. */
async function closeLostWatch(app: App, runId: string): Promise<void> {
  try {
    await underRunLock(app, { runId }, async (tx, run) => {
      const wasLastWatcher = await releaseSession(tx, run);
      if (run.state !== 'working') return;
      await moveRun(tx, run, { transition: 'cancel', actor: GATE, reason: LOST });
      // A later watcher of the session starts from the same base, and so covers this work.
      if (!wasLastWatcher || run.sessionId === null) return;
      noteMissedWork(app.home, {
        sessionId: run.sessionId,
        cwd: run.checkout,
        problem: `Not reviewed: ${LOST}.`,
        at: new Date().toISOString(),
      });
    });
  } catch (error) {
    const isRunGone = error instanceof FixpointError && error.kind === 'not_found';
    if (!isRunGone) throw error;
  }
  await forgetWatcher(app.home, runId);
}

/** Cancels the runs that dead watchers left working. */
export async function closeLostWatches(app: App): Promise<void> {
  for (const runId of await runsOfDeadWatchers(app.home)) await closeLostWatch(app, runId);
}
