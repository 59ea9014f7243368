import type { Store } from '@/server/store/database/database';
import type { ApiToken as TokenRow } from '@/server/store/generated/client';
import { USER_FIELDS, type User } from './users';

export type ApiToken = Omit<TokenRow, 'hash'> & { user: User };

const WITH_OWNER = { omit: { hash: true }, include: { user: { select: USER_FIELDS } } } as const;

/** False if the owner has a token of that name. */
export async function insertToken(
  store: Store,
  data: Pick<TokenRow, 'userId' | 'name' | 'role' | 'hash'>,
): Promise<boolean> {
  const { count } = await store.sql.apiToken.createMany({ data, skipDuplicates: true });
  return count === 1;
}

export function findToken(
  store: Store,
  where: { id: string } | { hash: string },
): Promise<ApiToken | null> {
  return store.sql.apiToken.findUnique({ where, ...WITH_OWNER });
}

/** Without `userId`, everyone's. */
export function listTokens(store: Store, where: { userId?: string }): Promise<ApiToken[]> {
  return store.sql.apiToken.findMany({ where, orderBy: { createdAt: 'desc' }, ...WITH_OWNER });
}

export async function markTokenUsed(store: Store, id: string): Promise<void> {
  await store.sql.apiToken.updateMany({ where: { id }, data: { lastUsedAt: new Date() } });
}

/** False if there is no such token. */
export async function deleteToken(
  store: Store,
  where: { id: string; userId?: string },
): Promise<boolean> {
  return (await store.sql.apiToken.deleteMany({ where })).count === 1;
}
