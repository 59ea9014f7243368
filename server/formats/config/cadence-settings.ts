import * as z from 'zod';
import { configSchema, type ConfigLayer } from '@/server/domain/settings/config';
import type { YamlSection } from '@/server/formats/read-yaml';
import type { SourceFile } from '@/server/formats/source-file';
import { readSettings } from './read-settings';

/** The section of a claude-cadence configuration that says how findings are fixed. */
export const CADENCE_KEY = 'fix_agent_dispatcher';

const cadenceSchema = z
  .strictObject({
    max_attempts: configSchema.shape.max_fix_iterations,
    timeout_ms: z.number().min(1).max(86_400_000),
    severity_threshold: configSchema.shape.fix_threshold,
  })
  .partial();

/** What the section says that `own` does not, with a warning that tells what was taken. */
export function readCadenceSettings(
  file: SourceFile,
  section: YamlSection,
  own: ConfigLayer,
): ConfigLayer {
  const node = section.read();
  if (node.kind !== 'map') return {};
  const entries = node.entries.filter(({ key }) => Object.hasOwn(cadenceSchema.shape, key));
  const cadence = readSettings(file, { ...node, entries }, cadenceSchema);
  const seconds = cadence.timeout_ms && Math.ceil(cadence.timeout_ms / 1000);
  const translations = [
    { from: 'max_attempts', key: 'max_fix_iterations', value: cadence.max_attempts },
    { from: 'timeout_ms', key: 'timeout_seconds', value: seconds },
    { from: 'severity_threshold', key: 'fix_threshold', value: cadence.severity_threshold },
  ].filter(({ key, value }) => value !== undefined && !(key in own));

  if (translations.length > 0) {
    const taken = translations.map(({ from, key, value }) => `${from} as ${key}: ${value}`);
    file.warn(section.line, `Took from ${CADENCE_KEY} only ${taken.join(', ')}.`);
  }
  return Object.fromEntries(translations.map(({ key, value }) => [key, value]));
}
