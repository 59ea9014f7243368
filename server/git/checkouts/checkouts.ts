import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { ignoreMissing } from '@/server/git/patches/borrowed-repository';
import { askGit, git } from '@/server/git/run-git';

const OPERATIONS = {
  'rebase-merge': 'rebase',
  'rebase-apply': 'rebase',
  MERGE_HEAD: 'merge',
  CHERRY_PICK_HEAD: 'cherry-pick',
  REVERT_HEAD: 'revert',
  BISECT_START: 'bisect',
};

// A rebase or a bisect detaches HEAD, and notes in one of these the branch it will return to.
const BRANCH_NOTES = ['rebase-merge/head-name', 'rebase-apply/head-name', 'BISECT_START'];

function gitDirOf(checkout: string): Promise<string | null> {
  return askGit(checkout, ['rev-parse', '--absolute-git-dir']);
}

/** The unfinished git operation in a checkout, such as `merge`. */
export async function operationInProgress(checkout: string): Promise<string | null> {
  const gitDir = await gitDirOf(checkout);
  if (!gitDir) return null;
  return Object.entries(OPERATIONS).find(([file]) => existsSync(join(gitDir, file)))?.[1] ?? null;
}

async function willReturnTo(checkout: string, branch: string): Promise<boolean> {
  const gitDir = await gitDirOf(checkout);
  if (!gitDir) return false;
  const notes = await Promise.all(
    BRANCH_NOTES.map((file) => readFile(join(gitDir, file), 'utf8').catch(ignoreMissing)),
  );
  return notes.some((note) => note?.trim().replace(/^refs\/heads\//, '') === branch);
}

/** The working tree, main or linked, that has a branch checked out or is rebasing it. */
export async function checkoutOf(repo: string, branch: string): Promise<string | null> {
  const listing = await git(repo, ['worktree', 'list', '--porcelain']);
  for (const entry of listing.split('\n\n')) {
    const [first = '', ...facts] = entry.split('\n');
    const path = await workingFolder(first.replace(/^worktree /, ''), repo);
    if (!existsSync(path)) continue;
    if (facts.includes(`branch refs/heads/${branch}`)) return path;
    if (facts.includes('detached') && (await willReturnTo(path, branch))) return path;
  }
  return null;
}

/** For a submodule or a separate git folder, git lists that folder in place of the working tree. */
async function workingFolder(listed: string, repo: string): Promise<string> {
  if (existsSync(join(listed, '.git')) || listed !== (await gitDirOf(repo))) return listed;
  return (await askGit(repo, ['rev-parse', '--show-toplevel'])) ?? listed;
}
