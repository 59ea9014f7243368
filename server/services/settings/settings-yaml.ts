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
  if (!layer.webhook_url) return writeConfig(layer);
  const { webhook_url: _secret, ...rest } = layer;
  return WEBHOOK_NOTE + writeConfig(rest);
}

/** Reads a file's settings, by dotted key, for a person to look over. Nothing is saved. */
export function readSettingsYaml(file: { name: string; text: string }): {
  values: Record<string, unknown>;
  warnings: string[];
} {
  const { layer, warnings } = readConfig(file.name, file.text);
  const values = flattenLayer(layer ?? {});
  if (Object.keys(values).length > 0) return { values, warnings };
  throw new FixpointError(
    'bad_input',
    `${file.name} has no settings for Fixpoint. They belong under "${CONFIG_ROOT_KEY}:".`,
  );
}
