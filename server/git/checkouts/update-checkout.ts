import type { Stats } from 'node:fs';
import { lstat, rm } from 'node:fs/promises';
import { dirname } from 'node:path';
import { FixpointError } from '@/server/domain/errors';
import { ignoreMissing } from '@/server/git/patches/borrowed-repository';
import { withScratchIndex } from '@/server/git/patches/commit-tree';
import { differences } from '@/server/git/patches/patches';
import { joinRaw, onDisk, shown, splitRaw, type RawPath } from '@/server/git/raw-paths';
import { resolveCommit } from '@/server/git/refs';
import { git, gitBytes, tryGit } from '@/server/git/run-git';

/** Commits or trees. */
export interface Move {
  from: string;
  to: string;
}

function statsOf(checkout: string, path: RawPath): Promise<Stats | null> {
  return lstat(onDisk(checkout, path)).catch(ignoreMissing);
}

async function pathsBetween(repo: string, from: string, to: string): Promise<RawPath[]> {
  return (await differences(repo, from, to)).map(({ raw }) => raw);
}

/** A folder where the file belongs, or a file or symlink where one of its folders does. */
async function isObstructed(checkout: string, path: RawPath): Promise<boolean> {
  if ((await statsOf(checkout, path))?.isDirectory()) return true;
  for (let folder = dirname(path); folder !== '.'; folder = dirname(folder)) {
    if ((await statsOf(checkout, folder as RawPath))?.isDirectory() === false) return true;
  }
  return false;
}

/** `from`, with the given paths as they are on disk, ignored or not. */
async function treeOnDisk(checkout: string, from: string, paths: RawPath[]): Promise<string> {
  const listing = splitRaw(await gitBytes(checkout, ['ls-files', '-t', '-z']));
  const sparse = new Set(listing.filter((line) => line.startsWith('S ')).map((s) => s.slice(2)));
  const expected: RawPath[] = [];
  for (const path of paths) {
    if (!sparse.has(path) || (await statsOf(checkout, path))) expected.push(path);
  }
  return withScratchIndex(async (env) => {
    await git(checkout, ['read-tree', from], { env });
    const input = joinRaw(expected);
    await git(checkout, ['update-index', '--add', '--remove', '-z', '--stdin'], { env, input });
    return git(checkout, ['write-tree'], { env });
  });
}

function refuseOverlap(checkout: string, paths: RawPath[]): void {
  if (paths.length === 0) return;
  throw new FixpointError(
    'conflict',
    `The fix would overwrite your own changes to ${paths.map(shown).join(', ')} in ${checkout}. ` +
      'Nothing was changed. Commit, stash or move them, then apply again.',
  );
}

/** The files that an interrupted move has already written. Throws where the user's work is in the way. */
async function inspectFiles(checkout: string, move: Move, paths: RawPath[]): Promise<RawPath[]> {
  const obstructed = await Promise.all(paths.map((path) => isObstructed(checkout, path)));
  refuseOverlap(
    checkout,
    paths.filter((_, index) => obstructed[index]),
  );
  const present = await treeOnDisk(checkout, move.from, paths);
  const edited = await pathsBetween(checkout, move.from, present);
  const unlikeFix = new Set(await pathsBetween(checkout, move.to, present));
  refuseOverlap(
    checkout,
    edited.filter((path) => unlikeFix.has(path)),
  );
  return edited;
}

async function stagedAgainst(checkout: string, treeish: string): Promise<Set<RawPath>> {
  const flags = ['--cached', '--name-only', '--no-renames', '-z'];
  return new Set(splitRaw(await gitBytes(checkout, ['diff-index', ...flags, treeish, '--'])));
}

/** Throws unless `advanceCheckout` can make the move without touching the user's own work. */
export async function inspectCheckout(checkout: string, move: Move): Promise<RawPath[]> {
  const paths = await pathsBetween(checkout, move.from, move.to);
  const [staged, unlikeFix] = await Promise.all([
    stagedAgainst(checkout, move.from),
    stagedAgainst(checkout, move.to),
  ]);
  refuseOverlap(
    checkout,
    paths.filter((path) => staged.has(path) && unlikeFix.has(path)),
  );
  return inspectFiles(checkout, move, paths);
}

// The one failure about which a quiet `update-index` says nothing.
const INDEX_LOCKED = 'another git process holds index.lock.';

async function orConflict(cwd: string, args: string[], input?: Buffer): Promise<void> {
  const { exitCode, stderr } = await tryGit(cwd, args, { input });
  if (exitCode === 0) return;
  throw new FixpointError(
    'conflict',
    `Git refused the fix in ${cwd}: ${stderr || INDEX_LOCKED}\nNothing was changed. Settle that, then apply again.`,
  );
}

/** Moves a ref, provided that it still stands at `from`. */
export function advanceRef(repo: string, ref: string, { from, to }: Move): Promise<void> {
  return orConflict(repo, ['update-ref', '-m', 'fixpoint: apply', ref, to, from]);
}

async function headHolds(checkout: string, { from, to }: Move): Promise<boolean> {
  const unlikeFix = new Set(await pathsBetween(checkout, to, 'HEAD'));
  return !(await pathsBetween(checkout, from, to)).some((path) => unlikeFix.has(path));
}

/** Fast-forwards files, index and HEAD. HEAD moves last, so a repeat finishes what a crash left. */
export async function advanceCheckout(checkout: string, move: Move): Promise<void> {
  const written = await inspectCheckout(checkout, move);
  const stage = ['update-index', '-q', '--unmerged', '--refresh', '--add', '--remove'];
  await orConflict(checkout, [...stage, '-z', '--stdin'], joinRaw(written));
  const switchTrees = ['read-tree', '-m', '-u', '--no-recurse-submodules'];
  await orConflict(checkout, [...switchTrees, move.from, move.to]);
  try {
    await advanceRef(checkout, 'HEAD', move);
  } catch (error) {
    // A worker that was frozen and taken over ends up here, and must not undo the other's work.
    if ((await resolveCommit(checkout, 'HEAD')) === move.to) return;
    const isInHead = await headHolds(checkout, move);
    if (!isInHead) await git(checkout, [...switchTrees, move.to, move.from]);
    throw error;
  }
}

/** Edits the working files alone. The index and HEAD stay as they are. */
export async function editWorkingFiles(checkout: string, move: Move): Promise<void> {
  const entries = await differences(checkout, move.from, move.to);
  const paths = entries.map(({ raw }) => raw);
  await inspectFiles(checkout, move, paths);
  const deleted = entries.filter(({ mode }) => Number(mode) === 0).map(({ raw }) => raw);
  await withScratchIndex(async (env) => {
    await git(checkout, ['read-tree', move.to], { env });
    const input = joinRaw(paths.filter((path) => !deleted.includes(path)));
    await git(checkout, ['checkout-index', '--force', '-z', '--stdin'], { env, input });
  });
  await Promise.all(deleted.map((path) => rm(onDisk(checkout, path), { force: true })));
}
