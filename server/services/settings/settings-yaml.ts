import { FixpointError } from '@/server/domain/errors';
import { CONFIG_ROOT_KEY, type ConfigLayer } from '@/server/domain/settings/config';
import { flattenLayer } from '@/server/domain/settings/config-layers';
import { readConfig } from '@/server/formats/config/read-config';
import { writeConfig } from '@/server/formats/config/write-config';
import type { App } from '@/server/services/app';
import { currentSettings } from '@/server/store/settings';
import { effectiveSettings } from './show-settings';

const WEBHOOK_NOTE =
  '# webhook_url is secret and was left out. Set FIXPOINT_WEBHOOK_URL instead.\n';

/** The values that a scope sets itself, or all that are in effect there. */
export async function exportSettings(
  app: App,
  { repositoryId, values }: { repositoryId: string | null; values: 'own' | 'effective' },
): Promise<string> {
  const layer: ConfigLayer =
    values === 'own'
      ? await currentSettings(app.db, repositoryId)
      : await effectiveSettings(app, repositoryId);
  const { webhook_url: secret, ...rest } = layer;
  if (secret) return WEBHOOK_NOTE + writeConfig(rest);
  // A null that is only the default would erase the webhook wherever the file is used.
  return writeConfig(values === 'own' ? layer : rest);
}

/** Reads a file's settings, by dotted key, for a person to look over. Nothing is saved. */
export function readSettingsYaml(file: { name: string; text: string }): {
  values: Record<string, unknown>;
  warnings: string[];
} {
  const { layer, warnings } = readConfig(file.name, file.text);
  if (layer) return { values: flattenLayer(layer), warnings };
  throw new FixpointError(
    'bad_input',
    `${file.name} has no settings for Fixpoint. They belong under "${CONFIG_ROOT_KEY}:".`,
  );
}
