import type { BigIntStats } from 'node:fs';
import { lstat } from 'node:fs/promises';
import { join } from 'node:path';
import { FixpointError } from '@/server/domain/errors';
import { count } from '@/server/domain/words';
import {
  ignoreMissing,
  initBorrowing,
  NO_USER_SETTINGS,
} from '@/server/git/patches/borrowed-repository';
import { patchBetween, splitPaths } from '@/server/git/patches/patches';
import { git, gitBytes } from '@/server/git/run-git';
import type { Environment } from '@/server/platform/environment';
import { withScratchFolder, type WorktreeRequest } from './worktree';

export interface Worktree extends WorktreeRequest {
  folder: string;
}

/** Files by path, each with a stamp that changes whenever the file is written. */
export type Stamps = Map<string, string>;

interface Edit {
  /** In latin1, which carries any byte of a file name there and back. */
  path: string;
  stats: BigIntStats | null;
}

const MOST_FILES = 2000;
const MOST_MEGABYTES = 20;
const MOST_PATCH_LINES = 200_000;

// Left by running tests. Many repositories count on a personal ignore file to hide them.
const CACHES = [
  'node_modules',
  '__pycache__',
  '.pytest_cache',
  '.mypy_cache',
  '.ruff_cache',
  '.venv',
  '.coverage',
  '*.tsbuildinfo',
  '.DS_Store',
].map((pattern) => `--exclude=${pattern}`);

function unmeasurable(message: string): FixpointError {
  return new FixpointError('bad_input', message);
}

/**
 * A repository and an index made for this one measurement. The worktree's own `.git` is never
 * read, so commits, settings, filters and index flags made there count for nothing.
 */
async function withObserver<T>(
  worktree: Worktree,
  work: (env: Environment) => Promise<T>,
): Promise<T> {
  const stats = await lstat(worktree.folder).catch(ignoreMissing);
  if (!stats?.isDirectory()) throw unmeasurable('The worktree was removed.');
  return withScratchFolder(worktree.scratch, 'observer', async (observer) => {
    await initBorrowing(observer, worktree.repo);
    const gitDir = join(observer, '.git');
    const env = { ...NO_USER_SETTINGS, GIT_DIR: gitDir, GIT_WORK_TREE: worktree.folder };
    await git(worktree.folder, ['read-tree', worktree.commit], { env });
    return work(env);
  });
}

async function listEdits(folder: string, env: Environment): Promise<Edit[]> {
  const flags = ['-z', '--modified', '--others', '--exclude-per-directory=.gitignore', ...CACHES];
  const listing = await gitBytes(folder, ['ls-files', ...flags], { env });
  return Promise.all(
    splitPaths(listing.toString('latin1')).map(async (path) => {
      const file = Buffer.concat([Buffer.from(`${folder}/`), Buffer.from(path, 'latin1')]);
      return { path, stats: await lstat(file, { bigint: true }).catch(ignoreMissing) };
    }),
  );
}

function stampOf({ stats }: Edit): string {
  return stats ? `${stats.ino} ${stats.size} ${stats.ctimeNs}` : 'gone';
}

/** The files that differ from the worktree's commit, without the cost of storing them. */
export function stampEdits(worktree: Worktree): Promise<Stamps> {
  return withObserver(worktree, async (env) => {
    const edits = await listEdits(worktree.folder, env);
    return new Map(edits.map((edit) => [edit.path, stampOf(edit)]));
  });
}

function refuseUnfit(edits: Edit[]): void {
  const nested = edits.find(({ path }) => path.endsWith('/'));
  if (nested) throw unmeasurable(`${nested.path} is a git repository of its own.`);
  if (edits.length > MOST_FILES) throw unmeasurable(`Over ${MOST_FILES} files were changed.`);
  const bytes = edits.reduce((sum, { stats }) => sum + Number(stats?.size ?? 0), 0);
  if (bytes > MOST_MEGABYTES * 2 ** 20) {
    throw unmeasurable(`The changed files hold over ${MOST_MEGABYTES} MB.`);
  }
}

function pathList(edits: Edit[]): Buffer {
  return Buffer.from(edits.map(({ path }) => `${path}\0`).join(''), 'latin1');
}

/**
 * Everything that differs from the worktree's commit, untracked files included, as a patch.
 * Files that still bear their stamp in `byProducts` are left out.
 */
export function measureWorktree(worktree: Worktree, byProducts: Stamps): Promise<Buffer> {
  const { folder, commit } = worktree;
  return withObserver(worktree, async (env) => {
    const all = await listEdits(folder, env);
    const edits = all.filter((edit) => byProducts.get(edit.path) !== stampOf(edit));
    refuseUnfit(edits);
    const links = edits.filter(({ stats }) => stats?.isSymbolicLink());
    const present = edits
      .filter(({ stats }) => stats?.isFile() || stats?.isSymbolicLink())
      .filter(({ path }) => !links.some((link) => path.startsWith(`${link.path}/`)));
    const gone = edits.filter((edit) => !present.includes(edit));
    const update = (flags: string[], listed: Edit[]): Promise<string> =>
      git(folder, ['update-index', ...flags, '-z', '--stdin'], { env, input: pathList(listed) });
    if (gone.length > 0) await update(['--force-remove'], gone);
    await update(['--add', '--replace'], present);
    const tree = await git(folder, ['write-tree'], { env });
    const patch = await patchBetween(folder, commit, tree, { env });
    if (patch.toString('latin1').split('\n', MOST_PATCH_LINES).length < MOST_PATCH_LINES)
      return patch;
    throw unmeasurable(`It would be over ${count(MOST_PATCH_LINES, 'line')} long.`);
  });
}
