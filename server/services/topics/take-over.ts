import { FINISHED_STATES } from '@/server/domain/runs/state-machine';
import type { Store } from '@/server/store/database/database';
import { cancelOpenTasks } from '@/server/store/findings/tasks';
import { moveRun } from '@/server/store/runs/move-run';
import { lockRuns, markFollowed, type Run } from '@/server/store/runs/runs';
import { lockLatestRun, setLatestRun, unfollowedRuns } from '@/server/store/topics/topics';

/** Ends an unfinished run in favour of another. Its findings are the topic's, and stay as they are. */
export async function supersedeRun(
  tx: Store,
  locked: Run,
  { actor, reason }: { actor: string; reason: string },
): Promise<void> {
  if (FINISHED_STATES.includes(locked.state)) return;
  await moveRun(tx, locked, { transition: 'supersede', actor, reason });
  await cancelOpenTasks(tx, locked.id);
}

/** Makes `run` the one that speaks for its topic. */
export async function takeOverTopic(tx: Store, run: Run, actor: string): Promise<void> {
  await lockLatestRun(tx, run.topicId);
  const earlier = (await unfollowedRuns(tx, run.topicId)).flatMap(({ id }) =>
    id === run.id ? [] : id,
  );
  await markFollowed(tx, earlier, run);
  for (const locked of await lockRuns(tx, earlier)) {
    await supersedeRun(tx, locked, { actor, reason: `superseded by run ${run.id}` });
  }
  await setLatestRun(tx, run);
}
