import { accessSync, constants, statfsSync } from 'node:fs';
import { messageOf } from '@/server/domain/errors';
import { failed, failedWith, ok, warning, type Checkup } from '@/server/domain/operate/checkup';
import { commandEnvironment, type Environment } from '@/server/platform/environment';
import { runProcess } from '@/server/platform/run-process';
import { prepareHome } from '@/server/services/open-app';

const OLDEST = { node: '20.19', git: '2.32', gitToMerge: '2.38' };
const LEAST_FREE_GIGABYTES = 1;

function isOlder(version: string, other: string): boolean {
  return version.localeCompare(other, 'en', { numeric: true }) < 0;
}

/** Null if the program is not on PATH, or does not answer. */
export async function versionOf(program: string, env: Environment): Promise<string | null> {
  const { exitCode, output } = await runProcess([program, '--version'], {
    cwd: '/',
    env: commandEnvironment(env),
    timeoutSeconds: 30,
    signal: new AbortController().signal,
  });
  return exitCode === 0 ? (/\d+\.\d+(\.\d+)?/.exec(output)?.[0] ?? null) : null;
}

export function checkNode(version: string): Checkup {
  if (!isOlder(version, OLDEST.node)) return ok('Node', version);
  return failed('Node', `${version} is too old.`, `Install Node ${OLDEST.node} or later.`);
}

export async function checkGit(env: Environment): Promise<Checkup> {
  const version = await versionOf('git', env);
  const remedy = `Install git ${OLDEST.gitToMerge} or later.`;
  if (!version) return failed('git', 'It is not on PATH.', remedy);
  if (isOlder(version, OLDEST.git)) return failed('git', `${version} cannot apply fixes.`, remedy);
  if (!isOlder(version, OLDEST.gitToMerge)) return ok('git', version);
  return warning('git', `${version} cannot merge a remote's new commits with fixes.`, remedy);
}

export function checkDataFolder(env: Environment): Checkup {
  const name = 'Data folder';
  try {
    const home = prepareHome(env);
    accessSync(home, constants.R_OK | constants.W_OK | constants.X_OK);
    const { bavail, bsize } = statfsSync(home);
    const free = (bavail * bsize) / 1e9;
    const detail = `${home}, with ${free.toFixed(1)} GB free`;
    if (free >= LEAST_FREE_GIGABYTES) return ok(name, detail);
    return warning(name, detail, 'Make room: each fix needs a worktree.');
  } catch (error) {
    return failedWith(name, messageOf(error), 'Set FIXPOINT_HOME to a folder you can write to.');
  }
}
