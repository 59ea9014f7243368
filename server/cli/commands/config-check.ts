import { EXIT } from '@/server/cli/exit-status';
import { print, printJson, tell } from '@/server/cli/output';
import type { JsonOption } from '@/server/cli/report/print-run';
import { readConfigFile } from '@/server/cli/input/read-user-file';
import { CONFIG_ROOT_KEY } from '@/server/domain/settings/config';
import { mergeLayers } from '@/server/domain/settings/config-layers';
import { unknownRuleWarnings } from '@/server/domain/settings/unknown-rules';
import { writeConfig } from '@/server/formats/config/write-config';
import { modelWarnings } from '@/server/models/catalogue';
import { builtinRuleIds } from '@/server/services/settings/rule-ids';

export async function checkConfig(path: string, { json }: JsonOption): Promise<number> {
  const config = mergeLayers({ command_line: await readConfigFile(path) });
  const ofRules = unknownRuleWarnings(config.disabled_rules, await builtinRuleIds());
  for (const warning of [...modelWarnings(config), ...ofRules]) tell(`Warning: ${warning}`);
  if (json) printJson({ [CONFIG_ROOT_KEY]: config });
  else print(writeConfig(config).trimEnd());
  return EXIT.complete;
}
