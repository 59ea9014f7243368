import { groupsOf } from '@/server/domain/collections';
import {
  tally,
  THRESHOLD_KEYS,
  type FindingGroup,
  type Thresholds,
} from '@/server/domain/settings/threshold-preview';
import type { App } from '@/server/services/app';
import { showSettings } from '@/server/services/settings/show-settings';
import { refreshSummaries } from '@/server/store/insights/finding-summaries';
import { findingGroups } from '@/server/store/insights/insights';

/** The thresholds that a repository sets, in the dashboard or in its file. */
async function ownThresholds(app: App, repositoryId: string): Promise<Partial<Thresholds>> {
  const { own, inherited, inheritedFrom } = await showSettings(app, repositoryId);
  const keys = THRESHOLD_KEYS.filter((key) => key in own || inheritedFrom[key] === 'file');
  return Object.fromEntries(keys.map((key) => [key, own[key] ?? inherited[key]]));
}

/** A few hundred rows, from which the browser previews any thresholds at once. */
export async function countFindings(app: App, scope: string | null): Promise<FindingGroup[]> {
  await refreshSummaries(app.db);
  const stored = await findingGroups(app.db, scope);
  const groups = await Promise.all(
    groupsOf(stored, ({ repositoryId }) => repositoryId).map(async (ofOne) => {
      const own = scope === null ? await ownThresholds(app, ofOne[0].repositoryId) : {};
      return ofOne.map(({ repositoryId: _id, ...group }) => ({ ...group, own }));
    }),
  );
  return groupsOf(groups.flat(), ({ priority, confidence, isArgued, own }) =>
    JSON.stringify([priority, confidence, isArgued, own]),
  ).map((alike) => ({ ...alike[0], ...tally(alike) }));
}
