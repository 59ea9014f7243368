import { NO_TRIGGER } from '@/server/domain/agent-gate';
import { FixpointError } from '@/server/domain/errors';
import { sha256 } from '@/server/platform/hash';
import type { Store } from '@/server/store/database/database';
import type { Topic } from '@/server/store/generated/client';
import { getRun, lockRun, toRun, type Run } from '@/server/store/runs/runs';

export type { Topic };

/** The topics migration works it out in the same way. */
export function topicIdOf(repositoryId: string, key: string): string {
  return sha256(`${repositoryId} ${key}`).slice(0, 16);
}

/** Makes those that are new. */
export async function saveTopics(tx: Store, repositoryId: string, keys: string[]): Promise<void> {
  const data = keys.map((key) => ({ id: topicIdOf(repositoryId, key), repositoryId, key }));
  await tx.sql.topic.createMany({ data, skipDuplicates: true });
}

/** Returns the topic's id. */
export async function saveTopic(tx: Store, repositoryId: string, key: string): Promise<string> {
  await saveTopics(tx, repositoryId, [key]);
  return topicIdOf(repositoryId, key);
}

export async function getTopic(store: Store, id: string): Promise<Topic> {
  const topic = await store.sql.topic.findUnique({ where: { id } });
  if (topic) return topic;
  throw new FixpointError(
    'not_found',
    `There is no branch "${id}". Find it through one of its runs.`,
  );
}

async function latestRunId(store: Store, id: string): Promise<string | null> {
  return (await store.sql.topic.findUnique({ where: { id } }))?.runId ?? null;
}

/** The run that speaks for the topic. */
export async function latestRunOf(store: Store, topicId: string): Promise<Run | null> {
  const runId = await latestRunId(store, topicId);
  return runId === null ? null : getRun(store, runId);
}

/**
 * Locks the run that speaks for the topic. That lock guards the topic's findings, decisions and
 * tasks, and whoever gives the topic another run must hold it.
 */
export async function lockLatestRun(tx: Store, topicId: string): Promise<Run | null> {
  let locked: Run | null = null;
  for (;;) {
    // Another run may have taken over while this waited for the lock.
    const runId = await latestRunId(tx, topicId);
    if (runId === null || runId === locked?.id) return locked;
    locked = await lockRun(tx, runId);
  }
}

export async function setLatestRun(tx: Store, run: Pick<Run, 'id' | 'topicId'>): Promise<void> {
  await tx.sql.topic.update({ where: { id: run.topicId }, data: { runId: run.id } });
}

/** The topic's runs that no other has followed, oldest first. An agent at work has not had its say. */
export async function unfollowedRuns(store: Store, topicId: string): Promise<Run[]> {
  const rows = await store.sql.run.findMany({
    where: { topicId, supersededById: null, state: { not: 'working' } },
    orderBy: [{ createdAt: 'asc' }, { stateSince: 'asc' }],
  });
  return rows.map(toRun);
}

/** The topic's newest run of an agent's work that has been handed in. */
export async function latestGatedRun(store: Store, topicId: string): Promise<Run | null> {
  const row = await store.sql.run.findFirst({
    where: { topicId, sessionId: { not: null }, trigger: { not: NO_TRIGGER } },
    orderBy: { createdAt: 'desc' },
  });
  return row && toRun(row);
}
