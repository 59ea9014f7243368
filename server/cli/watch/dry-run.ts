import { isAbsolute, relative } from 'node:path';
import { print, printLine, tell } from '@/server/cli/output';
import type { ProtocolMessage } from '@/server/domain/runs/protocol';
import type { Config, ConfigLayer } from '@/server/domain/settings/config';
import { mergeLayers } from '@/server/domain/settings/config-layers';
import type { WatchedWork, WorkListener } from '@/server/formats/claude-code/stream-monitor';
import { guessStart } from '@/server/git/ranges/work-start';
import { readRepositoryFile } from '@/server/services/settings/resolve-config';

/** Without the dashboard's settings, which are in the data folder. */
export async function dryRunConfig(checkout: string | null, given: ConfigLayer): Promise<Config> {
  const start = checkout && (await guessStart(checkout, performance.timeOrigin));
  const found = checkout && start ? await readRepositoryFile(checkout, start.settingsCommit) : null;
  for (const warning of found?.warnings ?? []) tell(`Warning: ${warning}`);
  return mergeLayers({ file: found?.layer, command_line: given });
}

function filesOf({ cwd, files }: WatchedWork): string[] {
  return [...files].map((file) => (cwd && isAbsolute(file) ? relative(cwd, file) : file));
}

/** Prints each piece of work's first configured trigger, as it comes. */
export function dryRunListener({ enabled, triggers }: Config, json: boolean): WorkListener {
  if (!enabled) tell('The gate is off: enabled is false.');
  let isTriggered = false;
  return {
    began: () => (isTriggered = false),
    said(actor, text) {
      if (actor === 'monitor') tell(`  ${actor}: ${text}`);
    },
    triggered(work, trigger) {
      if (isTriggered || !enabled || !triggers.includes(trigger)) return;
      isTriggered = true;
      const message: ProtocolMessage = {
        message_type: 'REVIEW_TRIGGERED',
        trigger,
        session_id: work.sessionId,
        files_modified: filesOf(work),
      };
      if (json) printLine(message);
      else print(`${trigger} would start a review.`);
    },
  };
}
