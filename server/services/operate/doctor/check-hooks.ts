import { accessSync, constants, existsSync, readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { messageOf } from '@/server/domain/errors';
import { failed, failedWith, ok, warning, type Checkup } from '@/server/domain/operate/checkup';
import { GATE_EVENTS, gateHooksIn } from '@/server/formats/claude-code/claude-settings';
import { commitHookIn } from '@/server/formats/claude-code/commit-hook';
import { decodeText } from '@/server/formats/decode-text';
import { hooksFolder, type RepositoryLocation } from '@/server/git/checkouts/locate-repository';
import type { Environment } from '@/server/platform/environment';

const INIT = 'Run "fixpoint init".';

function readIfThere(path: string): string {
  return existsSync(path) ? decodeText(readFileSync(path)) : '';
}

function isExecutable(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return true;
  } catch {
    return false;
  }
}

/** The command comes from the repository, so its words are looked up and never run. */
function missingProgram(command: string, { PATH = '' }: Environment): string | undefined {
  const words = (command.match(/(?:'[^']*'|"[^"]*"|\\.|[^\s'"\\])+/g) ?? []).slice(0, -1);
  const [program = '', ...scripts] = words.map((word) =>
    word.replace(/'([^']*)'|"([^"]*)"|\\(.)/g, '$1$2$3'),
  );
  const isOnPath = PATH.split(':').some((folder) => isExecutable(join(folder, program)));
  if (!/[/$=]/.test(program) && !isOnPath) return program;
  return [program, ...scripts].find((word) => word.startsWith('/') && !existsSync(word));
}

function checkCommands(name: string, commands: string[], env: Environment): Checkup {
  const missing = commands.map((command) => missingProgram(command, env)).find(Boolean);
  if (!missing) return ok(name, 'installed');
  return failed(name, `${missing} is not found, so nothing is reviewed.`, INIT);
}

function checkGate({ checkout }: RepositoryLocation, env: Environment): Checkup {
  const name = 'Claude Code hooks';
  const files = [
    join(checkout, '.claude', 'settings.json'),
    join(checkout, '.claude', 'settings.local.json'),
    join(env.HOME ?? homedir(), '.claude', 'settings.json'),
  ];
  try {
    const hooks = files.flatMap((file) => gateHooksIn(file, readIfThere(file)));
    if (hooks.length === 0) return warning(name, 'Not installed in this repository.', INIT);
    const lacking = GATE_EVENTS.filter((event) => !hooks.some((hook) => hook.event === event));
    if (lacking.length > 0) return failed(name, `Missing for ${lacking.join(', ')}.`, INIT);
    const commands = hooks.map(({ command }) => command);
    return checkCommands(name, commands, env);
  } catch (error) {
    return failedWith(name, messageOf(error), 'Make the settings readable.');
  }
}

async function checkCommitHook(repository: RepositoryLocation, env: Environment): Promise<Checkup> {
  const name = 'git hook';
  const file = join(await hooksFolder(repository), 'post-commit');
  const command = commitHookIn(readIfThere(file));
  if (!command) return warning(name, 'Not installed, so commits start no review.', INIT);
  if (!isExecutable(file)) return failed(name, 'Git cannot run it.', `Run "chmod +x ${file}".`);
  return checkCommands(name, [command], env);
}

/** Hooks fail open, so a broken one shows itself nowhere else. */
export async function checkHooks(
  repository: RepositoryLocation | null,
  env: Environment,
): Promise<Checkup[]> {
  if (!repository) return [ok('Hooks', 'not checked: this folder is in no repository')];
  return [checkGate(repository, env), await checkCommitHook(repository, env)];
}
