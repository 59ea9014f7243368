import { FixpointError } from '@/server/domain/errors';
import { drainMissedWork } from '@/server/platform/missed-work';
import type { App } from '@/server/services/app';
import { addRepository } from '@/server/services/repositories/add-repository';
import { saveAgentTask } from '@/server/store/agent-gate/agent-tasks';

async function repositoryAt(app: App, folder: string): Promise<string | null> {
  try {
    return (await addRepository(app, folder)).repository.id;
  } catch (error) {
    if (error instanceof FixpointError) return null;
    throw error;
  }
}

/** Stores, as unreviewed tasks, the notes left by hooks and watchers that could start no review. */
export function collectMissedWork(app: App): Promise<void> {
  return drainMissedWork(app.home, async ({ sessionId, cwd, problem, at }) =>
    saveAgentTask(app.db, `missed-${sessionId}`, {
      repositoryId: await repositoryAt(app, cwd),
      sessionId,
      checkout: cwd,
      title: `An agent's work in ${cwd}`,
      runId: null,
      problem,
      finishedAt: new Date(at),
    }),
  );
}
