import {
  changesBetween,
  hideSecret,
  type SettingChange,
} from '@/server/domain/settings/settings-changes';
import type { App } from '@/server/services/app';
import { settingsHistory } from '@/server/store/settings';

const PAGE_SIZE = 10;

export interface SettingsHistoryPage {
  entries: { version: number; actor: string; at: Date; changes: SettingChange[] }[];
  nextCursor: number | null;
}

function visibleChange({ key, before, after }: SettingChange): SettingChange {
  return { key, before: hideSecret(key, before), after: hideSecret(key, after) };
}

/** Who changed what in a scope, newest first. */
export async function listSettingsChanges(
  app: App,
  { repositoryId, cursor }: { repositoryId: string | null; cursor?: number | null },
): Promise<SettingsHistoryPage> {
  const versions = await settingsHistory(app.db, repositoryId, PAGE_SIZE + 1, cursor ?? undefined);
  const entries = versions.slice(0, PAGE_SIZE).map((version, index) => ({
    version: version.id,
    actor: version.actor,
    at: version.createdAt,
    changes: changesBetween(versions[index + 1]?.values ?? {}, version.values).map(visibleChange),
  }));
  return { entries, nextCursor: versions[PAGE_SIZE]?.id ?? null };
}
