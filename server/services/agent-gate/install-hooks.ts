import { chmod, readFile, realpath, rm, rmdir, stat } from 'node:fs/promises';
import { dirname, join, sep } from 'node:path';
import { addGateHooks, removeGateHooks } from '@/server/formats/claude-code/claude-settings';
import { addCommitHook, removeCommitHook } from '@/server/formats/claude-code/commit-hook';
import { decodeText } from '@/server/formats/decode-text';
import {
  hooksFolder,
  locateRepository,
  type RepositoryLocation,
} from '@/server/git/checkouts/locate-repository';
import { writeIfChanged } from '@/server/platform/write-files';

export interface Installation {
  path: string;
  /** The shell command that runs `fixpoint hook`. */
  command: string;
  /** Use the settings file that is not committed. */
  local: boolean;
  undo: boolean;
}

async function readIfThere(path: string): Promise<Buffer> {
  try {
    return await readFile(path);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ENOENT') return Buffer.alloc(0);
    throw error;
  }
}

/** Keeps a symlink and the file's permissions. An empty text removes the file. */
async function rewrite(path: string, text: string, newMode: number): Promise<void> {
  if (text === '') return rm(path, { force: true });
  const target = await realpath(path).catch(() => path);
  const mode = (await stat(target).catch(() => null))?.mode ?? newMode;
  await writeIfChanged(target, text);
  await chmod(target, mode);
}

async function editSettings(file: string, { command, undo }: Installation): Promise<string[]> {
  const bytes = await readIfThere(file);
  const decoded = decodeText(bytes);
  const before = bytes.includes('\r\n') ? decoded.replaceAll('\n', '\r\n') : decoded;
  const after = undo ? removeGateHooks(file, before) : addGateHooks(file, before, command);
  if (after === before) return undo ? [] : [`${file} already has the hooks.`];
  await rewrite(file, after, 0o644);
  // This fails, as it should, if the folder holds anything else.
  if (after === '') await rmdir(dirname(file)).catch(() => {});
  return [undo ? `Removed the hooks from ${file}.` : `Added the hooks to ${file}.`];
}

async function editCommitHook(repo: RepositoryLocation, order: Installation): Promise<string[]> {
  const file = join(await hooksFolder(repo), 'post-commit');
  const before = (await readIfThere(file)).toString();
  const isOwn = [repo.gitDir, repo.checkout].some((folder) => file.startsWith(folder + sep));
  const after = order.undo ? removeCommitHook(before) : addCommitHook(before, order.command);
  if (after === before) return order.undo ? [] : [`${file} already has the commit trigger.`];
  if (after === null || !isOwn) {
    const why = isOwn ? 'is no shell script' : 'lies outside the repository';
    const call = `${order.command} --commit HEAD`;
    return [`${file} ${why}, and was left alone. The commit trigger needs it to start: ${call}`];
  }
  await rewrite(file, after, 0o755);
  return [
    `${order.undo ? 'Removed the commit trigger from' : 'Added the commit trigger to'} ${file}.`,
  ];
}

/** Adds the gate's hooks to a repository, or takes them out. Returns what was done, in words. */
export async function installHooks(order: Installation): Promise<string[]> {
  const repo = await locateRepository(order.path);
  const chosen = order.local ? 'settings.local.json' : 'settings.json';
  const done: string[] = [];
  for (const name of order.undo ? ['settings.json', 'settings.local.json'] : [chosen]) {
    done.push(...(await editSettings(join(repo.checkout, '.claude', name), order)));
  }
  done.push(...(await editCommitHook(repo, order)));
  return done.length > 0 ? done : [`${repo.checkout} has no hooks of Fixpoint's.`];
}
