import type { Store } from '@/server/store/database/database';
import type { Repository } from '@/server/store/repositories';
import { topicIdOf } from '@/server/store/topics/topics';

const RECENT_RUNS = 20;

/** Commits by which a repository can be told when its folder is gone. */
export async function knownCommits(
  store: Store,
  { id, firstCommit }: Repository,
): Promise<string[]> {
  const runs = await store.sql.run.findMany({
    where: { repositoryId: id },
    orderBy: { createdAt: 'desc' },
    select: { commit: true, baseCommit: true },
    take: RECENT_RUNS,
  });
  return [firstCommit, ...runs.flatMap((run) => [run.commit, run.baseCommit])].filter(
    (commit) => commit !== null,
  );
}

/** Every working tree that the repository's records name. */
export async function checkoutsOf(store: Store, repositoryId: string): Promise<string[]> {
  const rows = await store.sql.$queryRaw<{ checkout: string }[]>`
    SELECT checkout FROM "Run" WHERE "repositoryId" = ${repositoryId}
    UNION SELECT checkout FROM "AgentSession" WHERE "repositoryId" = ${repositoryId}
    UNION SELECT checkout FROM "AgentTask" WHERE "repositoryId" = ${repositoryId}`;
  return rows.map(({ checkout }) => checkout);
}

export async function moveCheckout(
  tx: Store,
  repositoryId: string,
  { from, to }: { from: string; to: string },
): Promise<void> {
  const change = { where: { repositoryId, checkout: from }, data: { checkout: to } };
  await tx.sql.run.updateMany(change);
  await tx.sql.agentSession.updateMany(change);
  await tx.sql.agentTask.updateMany(change);
}

/** The foreign keys carry the new id to all that the topic has. A key that is taken stays so. */
export async function rekeyTopic(
  tx: Store,
  repositoryId: string,
  { from, to }: { from: string; to: string },
): Promise<void> {
  const id = topicIdOf(repositoryId, to);
  if (await tx.sql.topic.findUnique({ where: { id } })) return;
  await tx.sql.topic.updateMany({ where: { repositoryId, key: from }, data: { id, key: to } });
}
