import { inBatches } from '@/server/domain/collections';
import type { Holdings } from '@/server/domain/repositories/removal';
import { announceChanges } from '@/server/store/database/changes';
import type { Database, Store } from '@/server/store/database/database';
import { cancelSteps, type Step } from '@/server/store/runs/steps';

const TOPICS_AT_ONCE = 20;

export async function countHoldings(store: Store, repositoryId: string): Promise<Holdings> {
  const { sql } = store;
  const where = { repositoryId };
  const ofTopics = { topic: where };
  return {
    runs: await sql.run.count({ where }),
    reviews: await sql.review.count({ where }),
    tasks: await sql.task.count({ where }),
    decisions: await sql.findingDecision.count({ where: { ...ofTopics, withdrawnAt: null } }),
    questions: await sql.findingQuestion.count({ where: ofTopics }),
    evaluations: await sql.evaluation.count({ where }),
    pullRequests: await sql.pullRequest.count({ where }),
    deliveries: await sql.delivery.count({ where }),
    unappliedFixes: await sql.run.count({ where: { ...where, state: 'ready_to_apply' } }),
    runsAtWork: (await unfinishedSteps(store, repositoryId)).length,
    isConnected: (await sql.forgeConnection.count({ where })) > 0,
  };
}

export function unfinishedSteps(store: Store, repositoryId: string): Promise<Step[]> {
  return store.sql.step.findMany({
    where: { run: { repositoryId }, status: { in: ['pending', 'running'] } },
  });
}

/** Ends what would bring the repository new work, or send out news of it. */
export async function haltRepository(
  tx: Store,
  repositoryId: string,
  steps: Step[],
): Promise<void> {
  const where = { repositoryId };
  await tx.sql.forgeConnection.deleteMany({ where });
  await tx.sql.delivery.deleteMany({ where });
  await tx.sql.agentSession.deleteMany({ where });
  for (const { runId } of steps) await cancelSteps(tx, runId);
  await announceChanges(
    tx.sql,
    steps.map(({ runId }) => ({ runId, kind: 'state' })),
  );
}

/**
 * A few topics at a time, so that a long history does not hold up the database. The repository's
 * own row goes last, so a removal that was cut short can be repeated.
 */
export async function deleteRepository(db: Database, repositoryId: string): Promise<void> {
  const topics = await db.sql.topic.findMany({ where: { repositoryId }, select: { id: true } });
  for (const batch of inBatches(topics, TOPICS_AT_ONCE)) {
    await db.sql.topic.deleteMany({ where: { id: { in: batch.map(({ id }) => id) } } });
  }
  await db.transaction(async (tx) => {
    await tx.sql.cacheEntry.deleteMany({ where: { repositoryId } });
    await tx.sql.repository.deleteMany({ where: { id: repositoryId } });
    await announceChanges(tx.sql, [{ runId: '', kind: 'state' }]);
  });
}
