import type { ConfigLayer } from '@/server/domain/settings/config';
import type { Store } from './database/database';
import { fromJson, toJson } from './database/storable';

export interface SettingsVersion {
  id: number;
  values: ConfigLayer;
  actor: string;
  createdAt: Date;
}

/** Newest first. A null repository means the global settings. */
export async function settingsHistory(
  store: Store,
  repositoryId: string | null,
  take: number,
  upTo?: number,
): Promise<SettingsVersion[]> {
  const rows = await store.sql.settingsVersion.findMany({
    where: { repositoryId, id: { lte: upTo } },
    orderBy: { id: 'desc' },
    take,
  });
  return rows.map((row) => ({ ...row, values: fromJson<ConfigLayer>(row.values) }));
}

export async function currentSettings(
  store: Store,
  repositoryId: string | null,
): Promise<ConfigLayer> {
  const [newest] = await settingsHistory(store, repositoryId, 1);
  return newest?.values ?? {};
}

export async function settingsAt(
  store: Store,
  repositoryId: string | null,
  version: number,
): Promise<ConfigLayer> {
  const [found] = await settingsHistory(store, repositoryId, 1, version);
  return found?.values ?? {};
}

/** Makes edits take turns until the transaction ends. The global scope has no row to lock. */
export async function lockSettings(tx: Store): Promise<void> {
  await tx.sql.$executeRaw`LOCK TABLE "SettingsVersion" IN EXCLUSIVE MODE`;
}

interface SettingsChange {
  repositoryId: string | null;
  values: ConfigLayer;
  actor: string;
}

export async function appendSettings(store: Store, change: SettingsChange): Promise<void> {
  await store.sql.settingsVersion.create({ data: { ...change, values: toJson(change.values) } });
}
