import { cp } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { commitTree, withScratchIndex } from '@/server/git/patches/commit-tree';
import { resolveCommit } from '@/server/git/refs';
import { emptyTree, git, tryGit, type GitOptions } from '@/server/git/run-git';
import { sha256 } from '@/server/platform/hash';

// These would make `git add` refuse a file, or write a shared index into the user's repository.
const SETTINGS = ['core.safecrlf=false', 'core.sparseCheckout=false', 'core.splitIndex=false'];

/** Git cannot add a nested repository that has no commit. It is listed as a submodule instead. */
async function addAroundEmptyRepositories(checkout: string, options: GitOptions): Promise<void> {
  const untracked = await git(
    checkout,
    ['ls-files', '-z', '--others', '--exclude-standard'],
    options,
  );
  const excluded = [];
  for (const folder of untracked.split('\0').filter((path) => path.endsWith('/'))) {
    if (await resolveCommit(join(checkout, folder), 'HEAD')) continue;
    const path = folder.slice(0, -1);
    const entry = ['160000', await emptyTree(checkout), path];
    await git(checkout, ['update-index', '--add', '--cacheinfo', ...entry], options);
    excluded.push(`:(exclude,literal)${path}`);
  }
  await git(checkout, ['add', '--all', '--', ':/', ...excluded], options);
}

/** The tree of a checkout as it stands: staged, unstaged and untracked files, less ignored ones. */
export function workingTree(checkout: string): Promise<string> {
  return withScratchIndex(async (env) => {
    const index = resolve(checkout, await git(checkout, ['rev-parse', '--git-path', 'index']));
    // The copy spares hashing unchanged files. Git needs its timestamp to spot very recent edits.
    await cp(index, env.GIT_INDEX_FILE, { preserveTimestamps: true, dereference: true }).catch(
      (error: NodeJS.ErrnoException) => {
        if (error.code !== 'ENOENT') throw error;
      },
    );
    const options = { env, settings: SETTINGS };
    const added = await tryGit(checkout, ['add', '--all'], options);
    if (added.exitCode !== 0) await addAroundEmptyRepositories(checkout, options);
    return git(checkout, ['write-tree'], options);
  });
}

/**
 * Records uncommitted work as a commit on no branch; the same work gives the same commit.
 * With nothing uncommitted, that is `head` itself. `head` is null before the first commit.
 */
export async function commitUncommitted(checkout: string, head: string | null): Promise<string> {
  const [tree, headTree] = await Promise.all([
    workingTree(checkout),
    head && git(checkout, ['rev-parse', `${head}^{tree}`]),
  ]);
  if (head && tree === headTree) return head;
  const commit = await commitTree(checkout, {
    tree,
    parent: head,
    message: 'Uncommitted work',
    date: new Date(0),
  });
  // One ref for each checkout keeps its newest snapshot from git's garbage collection.
  const ref = `refs/fixpoint/uncommitted/${sha256(checkout).slice(0, 12)}`;
  await git(checkout, ['update-ref', ref, commit]);
  return commit;
}
