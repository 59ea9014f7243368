import { existsSync, realpathSync } from 'node:fs';
import { delimiter, join, resolve } from 'node:path';
import { EXIT } from '@/server/cli/exit-status';
import { print, tell } from '@/server/cli/output';
import type { CliName } from '@/server/domain/settings/agent-clis';
import { packagePath } from '@/server/platform/package-root';
import { installHooks } from '@/server/services/agent-gate/hooks/install-hooks';

const PORTABLE = 'fixpoint hook';

function quoted(word: string): string {
  return `'${word.replaceAll("'", "'\\''")}'`;
}

/** A hook whose command is not found lets everything through, so the short name must be sure. */
function hookCommand(): string {
  const bin = realpathSync(packagePath('bin', 'fixpoint.js'));
  const onPath = (process.env.PATH ?? '')
    .split(delimiter)
    // npm and npx add these for the length of one command.
    .filter((folder) => !folder.includes('node_modules'))
    .map((folder) => join(folder, 'fixpoint'))
    .find((path) => existsSync(path));
  const isOurs = onPath !== undefined && realpathSync(onPath) === bin;
  return isOurs ? PORTABLE : `${quoted(process.execPath)} ${quoted(bin)} hook`;
}

export async function init(
  path: string,
  { local = false, undo = false, agents }: { local?: boolean; undo?: boolean; agents?: CliName[] },
): Promise<number> {
  const command = hookCommand();
  const order = { path: resolve(path), command, agents, local, undo };
  for (const line of await installHooks(order)) print(line);
  if (!undo && !local && command !== PORTABLE) {
    tell(
      'Warning: "fixpoint" is not on your PATH, so the hooks name this installation by its full ' +
        'path. Before you commit them, put it on your PATH and run init again.',
    );
  }
  return EXIT.complete;
}
