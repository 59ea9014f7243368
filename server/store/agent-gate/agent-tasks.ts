import { WAITING_STATES } from '@/server/domain/runs/state-machine';
import type { Store } from '@/server/store/database/database';
import type { AgentTask, Prisma } from '@/server/store/generated/client';

type TaskFields = Omit<AgentTask, 'id'>;

/** Records that a piece of work was finished, or finished again. */
export async function saveAgentTask(store: Store, id: string, task: TaskFields): Promise<void> {
  await store.sql.agentTask.upsert({ where: { id }, create: { id, ...task }, update: task });
}

/** Hands `runId` the work that it takes over: that of the runs it superseded, and what was missed. */
export async function takeOverAgentTasks(
  tx: Store,
  run: { id: string; sessionId: string | null },
): Promise<void> {
  await tx.sql.agentTask.updateMany({
    where: { run: { supersededById: run.id, state: 'superseded', NOT: REVIEWED } },
    data: { runId: run.id },
  });
  if (run.sessionId === null) return;
  await tx.sql.agentTask.deleteMany({ where: { sessionId: run.sessionId, runId: null } });
}

const REVIEWED: Prisma.RunWhereInput = {
  reviewerStatuses: { array_contains: [{ status: 'completed' }] },
  NOT: { reviewerStatuses: { array_contains: [{ status: 'failed' }] } },
};

const LISTED = {
  id: true,
  title: true,
  checkout: true,
  problem: true,
  finishedAt: true,
  repository: { select: { name: true } },
  run: { select: { id: true, state: true, branch: true, problem: true } },
} as const;

export interface AgentTaskTally {
  finished: number;
  unreviewed: number;
  /** Of the unreviewed, those on which no review is under way and no person has decided. */
  unattended: number;
  /** The newest of the unreviewed. */
  listed: Prisma.AgentTaskGetPayload<{ select: typeof LISTED }>[];
}

export async function tallyAgentTasks(
  { sql }: Store,
  scope: { repositoryId: string | null; since: Date | undefined; mostListed: number },
): Promise<AgentTaskTally> {
  const all = { repositoryId: scope.repositoryId ?? undefined, finishedAt: { gte: scope.since } };
  const missed = { ...all, run: { isNot: REVIEWED } };
  const waiting = [{ runId: null }, { run: { state: { in: [...WAITING_STATES] } } }];
  const [finished, unreviewed, unattended, listed] = await Promise.all([
    sql.agentTask.count({ where: all }),
    sql.agentTask.count({ where: missed }),
    sql.agentTask.count({ where: { ...missed, OR: waiting } }),
    sql.agentTask.findMany({
      where: missed,
      select: LISTED,
      orderBy: { finishedAt: 'desc' },
      take: scope.mostListed,
    }),
  ]);
  return { finished, unreviewed, unattended, listed };
}
