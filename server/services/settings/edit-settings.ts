import { isDeepStrictEqual } from 'node:util';
import { FixpointError } from '@/server/domain/errors';
import type { ConfigLayer } from '@/server/domain/settings/config';
import { flattenLayer } from '@/server/domain/settings/config-layers';
import {
  applyEdit,
  changesBetween,
  type SettingsEdit,
} from '@/server/domain/settings/settings-changes';
import type { App } from '@/server/services/app';
import { getRepository } from '@/server/store/repositories';
import { appendSettings, currentSettings, lockSettings, settingsAt } from '@/server/store/settings';

/** Replaces the global settings, or one repository's. Earlier versions are kept. */
export async function saveSettings(
  app: App,
  actor: string,
  { repositoryId, values }: { repositoryId: string | null; values: ConfigLayer },
): Promise<void> {
  if (repositoryId) await getRepository(app.db, repositoryId);
  if (isDeepStrictEqual(await currentSettings(app.db, repositoryId), values)) return;
  await appendSettings(app.db, { repositoryId, values, actor });
  app.log.info({ actor, repositoryId }, 'settings saved');
}

interface EditRequest extends SettingsEdit {
  repositoryId: string | null;
  /** The version that the editor began from. */
  version: number;
}

function changedKeys(before: ConfigLayer, after: ConfigLayer): string[] {
  return changesBetween(before, after).map(({ key }) => key);
}

/** Changes some keys of a scope. What others saved meanwhile is kept, or the edit is refused. */
export async function editSettings(app: App, actor: string, request: EditRequest): Promise<void> {
  const { repositoryId, version } = request;
  if (repositoryId) await getRepository(app.db, repositoryId);
  await app.db.transaction(async (tx) => {
    await lockSettings(tx);
    const current = await currentSettings(tx, repositoryId);
    const values = applyEdit(current, request);
    const mine = changedKeys(current, values);
    const theirs = changedKeys(await settingsAt(tx, repositoryId, version), current);
    const contested = mine.filter((key) => theirs.includes(key));
    if (contested.length > 0) {
      throw new FixpointError(
        'conflict',
        `Someone changed ${contested.join(', ')} while you were editing. Nothing was saved.`,
      );
    }
    if (mine.length > 0) await appendSettings(tx, { repositoryId, values, actor });
  });
  const keys = [...Object.keys(flattenLayer(request.set)), ...request.reset];
  app.log.info({ actor, repositoryId, keys }, 'settings saved');
}
