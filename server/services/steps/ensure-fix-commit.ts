import { publishFix } from '@/server/fixers/apply/publish-fix';
import { resolveCommit } from '@/server/git/refs';
import type { Store } from '@/server/store/database/database';
import { tasksOfRun } from '@/server/store/findings/tasks';
import { attemptsOfRun } from '@/server/store/runs/attempts';
import type { Run } from '@/server/store/runs/runs';
import { toFixTask, stillCounts } from './load-fix-job';

/**
 * The run's fix commit, made again from the database if `repo` lacks it: it was first made on
 * another host, or its branch was deleted and git has since collected it.
 */
export async function ensureFixCommit(
  store: Store,
  run: Run,
  repo: string,
): Promise<string | null> {
  if (!run.fixCommit || !run.fixBranch) return null;
  if (await resolveCommit(repo, run.fixCommit)) return run.fixCommit;
  const tasks = (await tasksOfRun(store, run.id)).filter(
    (task) => task.fixCommit === run.fixCommit,
  );
  const gain = (await attemptsOfRun(store, run.id)).find(
    (attempt) => stillCounts(attempt, run) && attempt.keptTasks.length === tasks.length,
  );
  if (!gain?.keptPatch || !gain.keptProof) return null;
  return publishFix(
    { repo },
    {
      branch: run.fixBranch,
      start: run.fixStart,
      patch: gain.keptPatch,
      tasks: tasks.map(toFixTask),
      proof: gain.keptProof,
      date: gain.createdAt,
    },
  );
}
