import type { BigIntStats } from 'node:fs';
import { lstat } from 'node:fs/promises';
import { join } from 'node:path';
import { FixpointError } from '@/server/domain/errors';
import { count, listed } from '@/server/domain/words';
import {
  ignoreMissing,
  initBorrowing,
  NO_USER_SETTINGS,
} from '@/server/git/patches/borrowed-repository';
import { patchBetween } from '@/server/git/patches/patches';
import { joinRaw, onDisk, shown, splitRaw, toRaw, type RawPath } from '@/server/git/raw-paths';
import { emptyTree, git, gitBytes } from '@/server/git/run-git';
import type { Environment } from '@/server/platform/environment';
import { submodulesOf, withScratchFolder, type WorktreeRequest } from './worktree';

export interface Worktree extends WorktreeRequest {
  folder: string;
}

/** Files by path, each with a stamp that changes whenever the file is written. */
export type Stamps = Map<string, string>;

interface Edit {
  path: RawPath;
  stats: BigIntStats | null;
  isInSubmodule?: true;
}

const MOST_NAMED = 5;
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

async function isFolder(path: string): Promise<boolean> {
  return (await lstat(path).catch(ignoreMissing))?.isDirectory() ?? false;
}

/**
 * A repository and an index made for this one measurement. The worktree's own `.git` is never
 * read, so commits, settings, filters and index flags made there count for nothing.
 */
async function withObserver<T>(
  worktree: Worktree,
  work: (env: Environment) => Promise<T>,
): Promise<T> {
  if (!(await isFolder(worktree.folder))) throw unmeasurable('The worktree was removed.');
  return withScratchFolder(worktree.scratch, 'observer', async (observer) => {
    await initBorrowing(observer, worktree.repo);
    const gitDir = join(observer, '.git');
    const env = { ...NO_USER_SETTINGS, GIT_DIR: gitDir, GIT_WORK_TREE: worktree.folder };
    await git(worktree.folder, ['read-tree', worktree.commit], { env });
    return work(env);
  });
}

/** Git does not look into a submodule, so each is observed as a worktree of its own. */
async function editsInSubmodules(worktree: Worktree): Promise<Edit[]> {
  const { repo, scratch } = worktree;
  const edits: Edit[][] = [];
  for (const { path, commit, copy } of await submodulesOf(repo, worktree.commit)) {
    const folder = join(worktree.folder, path);
    // One that is gone shows in the patch.
    if (!(await isFolder(folder))) continue;
    const source = copy ? { repo: copy, commit } : { repo, commit: await emptyTree(repo) };
    const inner = { ...source, scratch, folder };
    const found = await withObserver(inner, (env) => listEdits(inner, env));
    const prefix = toRaw(`${path}/`);
    edits.push(
      found.map((edit) => ({
        ...edit,
        path: (prefix + edit.path) as RawPath,
        isInSubmodule: true,
      })),
    );
  }
  return edits.flat();
}

async function listEdits(worktree: Worktree, env: Environment): Promise<Edit[]> {
  const { folder } = worktree;
  const flags = ['-z', '--modified', '--others', '--exclude-per-directory=.gitignore', ...CACHES];
  const listing = await gitBytes(folder, ['ls-files', ...flags], { env });
  const own = await Promise.all(
    splitRaw(listing).map(async (path) => ({
      path,
      stats: await lstat(onDisk(folder, path), { bigint: true }).catch(ignoreMissing),
    })),
  );
  return [...own, ...(await editsInSubmodules(worktree))];
}

function stampOf({ stats }: Edit): string {
  return stats ? `${stats.ino} ${stats.size} ${stats.ctimeNs}` : 'gone';
}

/** The files that differ from the worktree's commit, without the cost of storing them. */
export function stampEdits(worktree: Worktree): Promise<Stamps> {
  return withObserver(worktree, async (env) => {
    const edits = await listEdits(worktree, env);
    return new Map(edits.map((edit) => [edit.path, stampOf(edit)]));
  });
}

function refuseSubmodules(edits: Edit[]): void {
  const inside = edits.filter(({ isInSubmodule }) => isInSubmodule);
  if (inside.length === 0) return;
  const rest = inside.length > MOST_NAMED ? [count(inside.length - MOST_NAMED, 'more file')] : [];
  const names = listed([...inside.slice(0, MOST_NAMED).map(({ path }) => shown(path)), ...rest]);
  throw unmeasurable(`It changed ${names}, and a fix may not change what is inside a submodule.`);
}

function refuseUnfit(edits: Edit[]): void {
  refuseSubmodules(edits);
  const nested = edits.find(({ path }) => path.endsWith('/'));
  if (nested) throw unmeasurable(`${shown(nested.path)} is a git repository of its own.`);
  if (edits.length > MOST_FILES) throw unmeasurable(`Over ${MOST_FILES} files were changed.`);
  const bytes = edits.reduce((sum, { stats }) => sum + Number(stats?.size ?? 0), 0);
  if (bytes > MOST_MEGABYTES * 2 ** 20) {
    throw unmeasurable(`The changed files hold over ${MOST_MEGABYTES} MB.`);
  }
}

/**
 * Everything that differs from the worktree's commit, untracked files included, as a patch.
 * Files that still bear their stamp in `byProducts` are left out.
 */
export function measureWorktree(worktree: Worktree, byProducts: Stamps): Promise<Buffer> {
  const { folder, commit } = worktree;
  return withObserver(worktree, async (env) => {
    const all = await listEdits(worktree, env);
    const edits = all.filter((edit) => byProducts.get(edit.path) !== stampOf(edit));
    refuseUnfit(edits);
    const links = edits.filter(({ stats }) => stats?.isSymbolicLink());
    const present = edits
      .filter(({ stats }) => stats?.isFile() || stats?.isSymbolicLink())
      .filter(({ path }) => !links.some((link) => path.startsWith(`${link.path}/`)));
    const gone = edits.filter((edit) => !present.includes(edit));
    const update = (flags: string[], chosen: Edit[]): Promise<string> =>
      git(folder, ['update-index', ...flags, '-z', '--stdin'], {
        env,
        input: joinRaw(chosen.map(({ path }) => path)),
      });
    if (gone.length > 0) await update(['--force-remove'], gone);
    await update(['--add', '--replace'], present);
    const tree = await git(folder, ['write-tree'], { env });
    const patch = await patchBetween(folder, commit, tree, { env });
    if (patch.toString('latin1').split('\n', MOST_PATCH_LINES).length < MOST_PATCH_LINES)
      return patch;
    throw unmeasurable(`It would be over ${count(MOST_PATCH_LINES, 'line')} long.`);
  });
}
