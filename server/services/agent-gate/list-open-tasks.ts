import type { TaskText } from '@/server/domain/findings/task';
import type { App } from '@/server/services/app';
import { OPEN_TASK_STATUSES, tasksOfRun } from '@/server/store/findings/tasks';
import { getRun } from '@/server/store/runs/runs';
import { taskCreateInput } from './hooks/feedback';

/** A run's open tasks, as an agent is given them. */
export async function listOpenTasks(app: App, runId: string): Promise<TaskText[]> {
  await getRun(app.db, runId);
  const tasks = await tasksOfRun(app.db, runId);
  return tasks.filter(({ status }) => OPEN_TASK_STATUSES.includes(status)).map(taskCreateInput);
}
