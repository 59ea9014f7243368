import type { App } from '@/server/services/app';
import { cancelOpenTasks } from '@/server/store/findings/tasks';
import { moveRun } from '@/server/store/runs/move-run';
import type { Run } from '@/server/store/runs/runs';
import { underRunLock, type RunRef } from './under-run-lock';

/** The worker learns of it through its lease, and ends whatever it had started. */
export function cancelRun(app: App, actor: string, ref: RunRef): Promise<Run> {
  return underRunLock(app, ref, async (tx, run) => {
    await moveRun(tx, run, { transition: 'cancel', actor });
    await cancelOpenTasks(tx, run.id);
  });
}
