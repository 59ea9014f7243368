import { FixpointError } from '@/server/domain/errors';
import type { Store } from './database/database';
import type { Repository } from './generated/client';

export type { Repository };

export type NewRepository = Omit<Repository, 'id' | 'createdAt'>;

/** Returns the existing record if the repository is already known. */
export async function saveRepository(store: Store, data: NewRepository): Promise<Repository> {
  await store.sql.repository.createMany({ data, skipDuplicates: true });
  return store.sql.repository.findUniqueOrThrow({ where: { gitDir: data.gitDir } });
}

export async function getRepository(store: Store, id: string): Promise<Repository> {
  const repository = await store.sql.repository.findUnique({ where: { id } });
  if (repository) return repository;
  throw new FixpointError('not_found', `There is no repository ${id}. Add it first.`);
}

export function repositoryAt(store: Store, gitDir: string): Promise<Repository | null> {
  return store.sql.repository.findUnique({ where: { gitDir } });
}

export function updateRepository(
  store: Store,
  id: string,
  data: Partial<NewRepository>,
): Promise<Repository> {
  return store.sql.repository.update({ where: { id }, data });
}

export function listRepositories(store: Store): Promise<Repository[]> {
  return store.sql.repository.findMany({ orderBy: [{ name: 'asc' }, { createdAt: 'asc' }] });
}

/** Whether this is the path of a known repository, or a checkout reviewed before. */
export async function isKnownFolder(store: Store, path: string): Promise<boolean> {
  if (await store.sql.repository.findFirst({ where: { path } })) return true;
  return (
    (await store.sql.run.findFirst({ where: { checkout: path }, select: { id: true } })) !== null
  );
}

/** Serialises changes that span a repository's runs. Take it before the lock of any run. */
export async function lockRepository(tx: Store, id: string): Promise<void> {
  await tx.sql.$executeRaw`SELECT 1 FROM "Repository" WHERE id = ${id} FOR NO KEY UPDATE`;
}

/** Reserves `amount` consecutive numbers of a counter that starts at 1, and returns the first. */
export async function takeNumbers(
  tx: Store,
  counter: { repositoryId: string; name: string },
  amount: number,
): Promise<number> {
  const { value } = await tx.sql.counter.upsert({
    where: { repositoryId_name: counter },
    create: { ...counter, value: amount },
    update: { value: { increment: amount } },
  });
  return value - amount + 1;
}
