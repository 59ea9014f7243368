import type { Store } from '@/server/store/database/database';

export async function takenReviewKeys(
  tx: Store,
  repositoryId: string,
  keys: string[],
): Promise<Set<string>> {
  const where = { repositoryId, key: { in: keys } };
  const taken = await tx.sql.review.findMany({ where, select: { key: true } });
  return new Set(taken.map(({ key }) => key));
}

export async function takenTaskKeys(
  tx: Store,
  repositoryId: string,
  keys: string[],
): Promise<Set<string>> {
  if (keys.length === 0) return new Set();
  const where = { repositoryId, key: { in: keys } };
  const taken = await tx.sql.task.findMany({ where, select: { key: true } });
  return new Set(taken.map(({ key }) => key));
}

/** Makes sure that a counter never hands out `value` or anything below it. */
export async function raiseCounter(
  tx: Store,
  counter: { repositoryId: string; name: string; value: number },
): Promise<void> {
  const { repositoryId, name, value } = counter;
  await tx.sql.$executeRaw`
    INSERT INTO "Counter" ("repositoryId", name, value) VALUES (${repositoryId}, ${name}, ${value})
    ON CONFLICT ("repositoryId", name) DO UPDATE SET value = GREATEST("Counter".value, ${value})`;
}
