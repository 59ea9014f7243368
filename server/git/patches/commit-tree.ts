import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { git } from '@/server/git/run-git';

/** Runs git commands against a scratch index, so that the checkout's own is never touched. */
export async function withScratchIndex<T>(
  work: (env: { GIT_INDEX_FILE: string }) => Promise<T>,
): Promise<T> {
  const folder = await mkdtemp(join(tmpdir(), 'fixpoint-index-'));
  try {
    return await work({ GIT_INDEX_FILE: join(folder, 'index') });
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}

export interface NewCommit {
  tree: string;
  parent: string | null;
  message: string;
  /** Given by the caller, so that a repeated step makes the very same commit. */
  date: Date;
}

export function commitTree(repo: string, commit: NewCommit): Promise<string> {
  const date = `@${Math.floor(commit.date.getTime() / 1000)} +0000`;
  const env = Object.fromEntries(
    ['AUTHOR', 'COMMITTER'].flatMap((role) => [
      [`GIT_${role}_NAME`, 'Fixpoint'],
      [`GIT_${role}_EMAIL`, 'fixpoint@localhost'],
      [`GIT_${role}_DATE`, date],
    ]),
  );
  const parent = commit.parent ? ['-p', commit.parent] : [];
  return git(repo, ['commit-tree', commit.tree, ...parent], { env, input: commit.message });
}
