import { execFile } from 'node:child_process';
import { existsSync } from 'node:fs';
import { copyFile, mkdir, mkdtemp, realpath, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { MODES, treeEntries } from '@/server/git/files/tree-entries';
import { initBorrowing, NO_USER_SETTINGS } from '@/server/git/patches/borrowed-repository';
import { resolveCommit } from '@/server/git/refs';
import { git } from '@/server/git/run-git';

export interface WorktreeRequest {
  repo: string;
  commit: string;
  /** The folder to make it in. */
  scratch: string;
}

export interface Submodule {
  path: string;
  commit: string;
  /** The user's own copy, where that holds the commit. */
  copy: string | null;
}

export async function submodulesOf(repo: string, commit: string): Promise<Submodule[]> {
  const links = (await treeEntries(repo, commit)).filter(({ mode }) => mode === MODES.submodule);
  return Promise.all(
    links.map(async ({ path, id }) => {
      const copy = join(repo, path);
      const holdsIt = existsSync(join(copy, '.git')) && (await resolveCommit(copy, id));
      return { path, commit: id, copy: holdsIt ? copy : null };
    }),
  );
}

/** Gives a worktree its own copy of one commit, as a shallow clone has. */
async function packCommit(folder: string, commit: string): Promise<void> {
  const options = { env: NO_USER_SETTINGS };
  const input = await git(
    folder,
    ['rev-list', '--objects', '--no-object-names', '--no-walk', commit],
    options,
  );
  const flags = ['--quiet', '--window=0', '--compression=0'];
  await git(folder, ['pack-objects', ...flags, '.git/objects/pack/pack'], {
    ...options,
    input: `${input}\n`,
  });
}

/** With `standsAlone`, git works there without the user's repository, and knows no other commit. */
export async function checkOut(
  folder: string,
  { repo, commit, standsAlone = false }: { repo: string; commit: string; standsAlone?: boolean },
): Promise<void> {
  await initBorrowing(folder, repo);
  const steps = [
    git(folder, ['checkout', '--quiet', '--detach', commit], { env: NO_USER_SETTINGS }),
    ...(standsAlone ? [packCommit(folder, commit)] : []),
  ];
  // Both must have stopped before a failure has the folder removed.
  await Promise.allSettled(steps);
  await Promise.all(steps);
  if (standsAlone) {
    await copyFile(join(folder, '.git/HEAD'), join(folder, '.git/shallow'));
    await rm(join(folder, '.git/objects/info/alternates'));
  }
  if (!existsSync(join(folder, '.gitmodules'))) return;
  // Nothing is fetched: a submodule of which the user has no copy stays empty.
  for (const { path, commit: pinned, copy } of await submodulesOf(repo, commit)) {
    if (copy) await checkOut(join(folder, path), { repo: copy, commit: pinned, standsAlone });
  }
}

export async function removeFolder(folder: string): Promise<void> {
  const options = { recursive: true, force: true, maxRetries: 3 };
  try {
    await rm(folder, options);
  } catch {
    // Some tools leave read-only folders behind, as Go does with its module cache.
    await new Promise((resolve) => execFile('chmod', ['-R', 'u+rwx', folder], resolve));
    await rm(folder, options);
  }
}

export async function withScratchFolder<T>(
  scratch: string,
  name: string,
  work: (folder: string) => Promise<T>,
): Promise<T> {
  await mkdir(scratch, { recursive: true });
  const folder = await realpath(await mkdtemp(join(scratch, `${name}-`)));
  try {
    return await work(folder);
  } finally {
    await removeFolder(folder);
  }
}

/**
 * Checks a commit out into a throwaway folder. It is a repository of its own that borrows the
 * user's objects, not a linked worktree: git commands run inside it cannot reach the user's
 * branches, stash, hooks or settings, and a crash leaves nothing registered in their repository.
 */
export function withWorktree<T>(
  { repo, commit, scratch }: WorktreeRequest,
  work: (folder: string) => Promise<T>,
): Promise<T> {
  return withScratchFolder(scratch, 'worktree', async (folder) => {
    await checkOut(folder, { repo, commit });
    return work(folder);
  });
}
