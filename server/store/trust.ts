import type { ConfigLayer } from '@/server/domain/settings/config';
import type { Store } from './database/database';
import { fromJson, toJson } from './database/storable';
import type { Trust as TrustRow } from './generated/client';

export type Trust = Omit<TrustRow, 'values'> & { values: ConfigLayer };

export async function isTrusted(
  store: Store,
  repositoryId: string,
  hash: string,
): Promise<boolean> {
  return (await store.sql.trust.count({ where: { repositoryId, hash, withdrawnAt: null } })) > 0;
}

export async function insertTrust(
  tx: Store,
  trust: Pick<Trust, 'repositoryId' | 'hash' | 'values' | 'actor'>,
): Promise<void> {
  await tx.sql.trust.create({ data: { ...trust, values: toJson(trust.values) } });
}

/** False if none stood. */
export async function endTrusts(tx: Store, repositoryId: string, actor: string): Promise<boolean> {
  const { count } = await tx.sql.trust.updateMany({
    where: { repositoryId, withdrawnAt: null },
    data: { withdrawnAt: new Date(), withdrawnBy: actor },
  });
  return count > 0;
}

/** Newest first, the withdrawn ones too. */
export async function trustsOf(store: Store, repositoryId: string): Promise<Trust[]> {
  const rows = await store.sql.trust.findMany({
    where: { repositoryId },
    orderBy: [{ createdAt: 'desc' }, { id: 'desc' }],
  });
  return rows.map((row) => ({ ...row, values: fromJson<ConfigLayer>(row.values) }));
}

/** Rises whenever trust is given or withdrawn. */
export async function trustRevision(store: Store): Promise<number> {
  const { _all, withdrawnAt } = await store.sql.trust.count({
    select: { _all: true, withdrawnAt: true },
  });
  return _all + withdrawnAt;
}
