import { existsSync, realpathSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { FixpointError } from '@/server/domain/errors';
import { packagePath } from '@/server/platform/package-root';
import type { WorkspaceContext } from '@/server/workspace/context';
import { homeOf } from './machine-settings';
import { toolchainPaths } from './toolchains';

/** Whether commands may read a path, and all below it that no other rule names. */
export interface Rule {
  path: string;
  isReadable: boolean;
}

const SYSTEM: Partial<Record<NodeJS.Platform, string[]>> = {
  linux: [
    '/usr',
    '/etc',
    '/opt',
    '/bin',
    '/sbin',
    '/lib',
    '/lib32',
    '/lib64',
    '/nix/store',
    '/sys/devices/system/cpu',
    '/sys/fs/cgroup',
  ],
  darwin: [
    '/usr',
    '/bin',
    '/sbin',
    '/opt',
    '/System',
    '/Library',
    '/Applications/Xcode.app',
    '/private/etc',
    '/private/var/db/timezone',
    '/private/var/select',
    '/nix/store',
  ],
};
// A variable such as PATH may name one of these, which are nobody's toolchain.
const NEVER = /^\/((tmp|var|run|home|Users|mnt|media)$|(proc|dev)(\/|$)|$)/;

export function isWithin(path: string, folder: string): boolean {
  return path === folder || path.startsWith(`${folder}/`);
}

function realOf(path: string): string {
  return existsSync(path) ? realpathSync(path) : resolve(path);
}

function namedFolders({ config, env, home }: WorkspaceContext): string[] {
  return config.sandbox.read.map((written) => {
    const path = resolve(written.startsWith('~/') ? join(homeOf(env), written.slice(2)) : written);
    const refuse = (problem: string): FixpointError =>
      new FixpointError('bad_input', `sandbox.read names ${written}, which ${problem}.`);
    if (!existsSync(path)) throw refuse('does not exist. Create it, or take it off the list');
    if (isWithin(realOf(path), realOf(home)) || NEVER.test(realOf(path))) {
      throw refuse('commands may never read. Name only the folder that they need');
    }
    return path;
  });
}

/** What commands see of this machine's files: nothing but what these allow. Parents come first. */
export function viewOf(context: WorkspaceContext): Rule[] {
  const ours = [context.home, context.scratch, context.repo].map(realOf);
  const hidden = [...ours, realOf(homeOf(context.env)), packagePath('.env')];
  // A virtual environment in the checkout would run the checkout's code, not the worktree's.
  const tools = toolchainPaths(context.env)
    .map((path) => resolve(path))
    .filter((path) => !NEVER.test(path) && !ours.some((folder) => isWithin(realOf(path), folder)));
  const readable = [...(SYSTEM[process.platform] ?? []), ...tools, ...namedFolders(context)]
    .filter((path) => existsSync(path) && !hidden.includes(realOf(path)))
    .flatMap((path) => [path, realOf(path)]);
  // A link such as /home -> /var/home shows a hidden folder under a second name.
  const aliases = readable.flatMap((path) =>
    hidden
      .filter((secret) => existsSync(secret) && isWithin(secret, realOf(path)))
      .map((secret) => path + secret.slice(realOf(path).length)),
  );
  const rules = [
    ...readable.map((path) => ({ path, isReadable: true })),
    ...aliases.map((path) => ({ path, isReadable: false })),
  ].sort((a, b) => a.path.length - b.path.length);

  const needed: Rule[] = [];
  for (const rule of rules) {
    const above = needed.findLast(({ path }) => isWithin(rule.path, path));
    if ((above?.isReadable ?? false) !== rule.isReadable) needed.push(rule);
  }
  return needed;
}
