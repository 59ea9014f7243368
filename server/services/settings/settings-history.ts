import {
  changesBetween,
  hideSecret,
  visibleValues,
  type SettingChange,
} from '@/server/domain/settings/settings-changes';
import type { App } from '@/server/services/app';
import { settingsHistory, type SettingsVersion } from '@/server/store/settings';
import { trustsOf, type Trust } from '@/server/store/trust';

const PAGE_SIZE = 10;

interface HistoryEntry {
  /** The version that the entry made or, for trust, the one that was in effect. */
  version: number;
  actor: string;
  at: Date;
  changes: SettingChange[];
  /** The values of the repository's file, by dotted key, that gained or lost trust. */
  trust?: { isGiven: boolean; values: Record<string, unknown> };
}

export interface SettingsHistoryPage {
  entries: HistoryEntry[];
  nextCursor: number | null;
}

function visibleChange({ key, before, after }: SettingChange): SettingChange {
  return { key, before: hideSecret(key, before), after: hideSecret(key, after) };
}

function trustEntries(trust: Trust, versions: SettingsVersion[]): HistoryEntry[] {
  const entry = (actor: string, at: Date, isGiven: boolean): HistoryEntry => ({
    version: versions.find(({ createdAt }) => createdAt <= at)?.id ?? 0,
    actor,
    at,
    changes: [],
    trust: { isGiven, values: visibleValues(trust.values) },
  });
  const { actor, createdAt, withdrawnBy, withdrawnAt } = trust;
  const withdrawal = withdrawnBy && withdrawnAt ? [entry(withdrawnBy, withdrawnAt, false)] : [];
  return [...withdrawal, entry(actor, createdAt, true)];
}

/** Who changed or trusted what in a scope, newest first. */
export async function listSettingsChanges(
  app: App,
  { repositoryId, cursor }: { repositoryId: string | null; cursor?: number | null },
): Promise<SettingsHistoryPage> {
  const versions = await settingsHistory(app.db, repositoryId, PAGE_SIZE + 1, cursor ?? undefined);
  const saves = versions.slice(0, PAGE_SIZE).map((version, index) => ({
    version: version.id,
    actor: version.actor,
    at: version.createdAt,
    changes: changesBetween(versions[index + 1]?.values ?? {}, version.values).map(visibleChange),
  }));
  // A page reaches back to the save with which the next one begins.
  const [first, next] = [cursor ? versions[0] : undefined, versions[PAGE_SIZE]];
  const trusts = (repositoryId ? await trustsOf(app.db, repositoryId) : [])
    .flatMap((trust) => trustEntries(trust, versions))
    .filter(({ at }) => (!first || at <= first.createdAt) && (!next || at > next.createdAt));
  return {
    entries: [...saves, ...trusts].toSorted(
      (a, b) => b.version - a.version || b.at.getTime() - a.at.getTime(),
    ),
    nextCursor: next?.id ?? null,
  };
}
