import { existsSync } from 'node:fs';
import { readdir, readFile } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import { askGit } from '@/server/git/run-git';

function isCheckout(folder: string): boolean {
  return existsSync(join(folder, '.git'));
}

/** A repository's linked worktrees, found without starting git. */
export async function linkedWorktrees(gitDir: string): Promise<string[]> {
  const notes = join(gitDir, 'worktrees');
  const folders = await Promise.all(
    (await readdir(notes).catch(() => [])).map(async (name) => {
      const link = await readFile(join(notes, name, 'gitdir'), 'utf8').catch(() => null);
      return link === null ? [] : dirname(resolve(notes, name, link.trim()));
    }),
  );
  return folders.flat().filter(isCheckout);
}

/** The submodules that are checked out, at any depth. */
export async function submodulesOf(checkout: string): Promise<string[]> {
  if (!existsSync(join(checkout, '.gitmodules'))) return [];
  const query = [
    'config',
    '--file',
    '.gitmodules',
    '-z',
    '--get-regexp',
    '^submodule\\..*\\.path$',
  ];
  const folders = ((await askGit(checkout, query)) ?? '')
    .split('\0')
    .map((entry) => join(checkout, entry.slice(entry.indexOf('\n') + 1)))
    .filter((folder) => folder.startsWith(`${checkout}/`) && isCheckout(folder));
  return [...folders, ...(await Promise.all(folders.map(submodulesOf))).flat()];
}

export async function superprojectOf(checkout: string): Promise<string | null> {
  return (await askGit(checkout, ['rev-parse', '--show-superproject-working-tree'])) || null;
}
