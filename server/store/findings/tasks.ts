import { FixpointError } from '@/server/domain/errors';
import { whereItIsNow } from '@/server/domain/findings/finding';
import { FIRST_TASK_NUMBER, taskTextFor, type TaskStatus } from '@/server/domain/findings/task';
import { compareNumbered } from '@/server/domain/words';
import type { Store } from '@/server/store/database/database';
import { insertRows } from '@/server/store/database/insert-rows';
import type {
  Finding as FindingRow,
  Prisma,
  Task as TaskRow,
} from '@/server/store/generated/client';
import { takeNumbers } from '@/server/store/repositories';
import { toFinding, type Finding } from './findings';

export type Task = TaskRow & { finding: Finding };

export type NewTask = Pick<Task, 'id' | 'key' | 'findingId'>;

export const OPEN_TASK_STATUSES: TaskStatus[] = ['pending', 'in_progress'];

/** Numbers the tasks in the order of `findings`. Without `runId`, each is for its finding's run. */
export async function createTasks(
  tx: Store,
  findings: Finding[],
  runId?: string,
): Promise<NewTask[]> {
  const repositoryId = findings[0]?.repositoryId;
  if (!repositoryId) return [];
  const first = await takeNumbers(tx, { repositoryId, name: 'TASK' }, findings.length);
  const keyAt = (index: number): string => `TASK-${FIRST_TASK_NUMBER - 1 + first + index}`;
  return insertTasks(
    tx,
    findings.map((finding, index) => ({ finding, key: keyAt(index), runId })),
  );
}

export function insertTasks(
  tx: Store,
  tasks: (Pick<Task, 'finding' | 'key'> & Partial<Pick<Task, 'id' | 'runId'>>)[],
): Promise<NewTask[]> {
  const drafts = tasks.map(({ finding, key, id, runId }) => ({
    ...taskTextFor(whereItIsNow(finding)),
    id,
    key,
    repositoryId: finding.repositoryId,
    runId: runId ?? finding.runId,
    findingId: finding.id,
  }));
  return insertRows(tx, 'Task', drafts);
}

function toTask({ finding, ...task }: TaskRow & { finding: FindingRow }): Task {
  return { ...task, finding: whereItIsNow(toFinding(finding)) };
}

async function tasksWhere(store: Store, where: Prisma.TaskWhereInput): Promise<Task[]> {
  const rows = await store.sql.task.findMany({ where, include: { finding: true } });
  return rows.map(toTask).sort((a, b) => compareNumbered(a.key, b.key));
}

/** The tasks that a run answers for. */
export function tasksOfRun(store: Store, runId: string): Promise<Task[]> {
  return tasksWhere(store, { runId });
}

/** The tasks of a run's own findings that a later run has taken over. */
export function tasksHandedOn(store: Store, runId: string): Promise<Task[]> {
  return tasksWhere(store, { finding: { runId }, runId: { not: runId } });
}

export async function updateTasks(
  tx: Store,
  tasks: Pick<Task, 'id'>[],
  data: Partial<Pick<Task, 'status' | 'approvedBy' | 'fixCommit' | 'runId'>>,
): Promise<void> {
  if (tasks.length === 0) return;
  await tx.sql.task.updateMany({ where: { id: { in: tasks.map(({ id }) => id) } }, data });
}

export async function cancelOpenTasks(tx: Store, runId: string): Promise<void> {
  await tx.sql.task.updateMany({
    where: { runId, status: { in: OPEN_TASK_STATUSES } },
    data: { status: 'cancelled' },
  });
}

export async function getTask(store: Store, id: string): Promise<Task> {
  const row = await store.sql.task.findUnique({ where: { id }, include: { finding: true } });
  if (row) return toTask(row);
  throw new FixpointError('not_found', `There is no task "${id}". Find it in the list of tasks.`);
}

export function countTasks(
  store: Store,
  where: { runId: string; status?: TaskStatus },
): Promise<number> {
  return store.sql.task.count({ where });
}
