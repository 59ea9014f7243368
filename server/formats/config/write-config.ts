import { stringify } from 'yaml';
import {
  CONFIG_ROOT_KEY,
  configLayerSchema,
  type ConfigLayer,
} from '@/server/domain/settings/config';

/** The layer as a configuration file, with its keys in the schema's order. */
export function writeConfig(layer: ConfigLayer): string {
  return stringify({ [CONFIG_ROOT_KEY]: configLayerSchema.parse(layer) }, { lineWidth: 0 });
}
