import type { Store } from '@/server/store/database/database';
import { cancelOpenTasks } from '@/server/store/findings/tasks';
import { moveRun } from '@/server/store/runs/move-run';
import { followEarlierRuns, lockRun, type Run } from '@/server/store/runs/runs';

/** Ends the branch's unfinished runs in favour of `run`. The caller holds the repository's lock. */
export async function supersedeEarlierRuns(tx: Store, run: Run, actor: string): Promise<void> {
  for (const id of await followEarlierRuns(tx, run)) {
    const reason = `superseded by run ${run.id}`;
    await moveRun(tx, await lockRun(tx, id), { transition: 'supersede', actor, reason });
    await cancelOpenTasks(tx, id);
  }
}
