import { lstat } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import type { WorkStart } from '@/server/domain/agent-gate';
import { FixpointError } from '@/server/domain/errors';
import { draftCommit, takeFiles } from '@/server/git/patches/patches';
import { currentBranch, defaultBranch, resolveCommit } from '@/server/git/refs';
import { askGit, emptyTree, git } from '@/server/git/run-git';
import { statusOf } from './agent-checkout';
import { commitUncommitted, workingTree } from './commit-uncommitted';
import { defaultBase } from './default-base';

/** Where the checked-out branch left the default branch. Null on that branch, or if git can't tell. */
async function leftTrunkAt(checkout: string, head: string): Promise<string | null> {
  const [trunk, branch] = await Promise.all([defaultBranch(checkout), currentBranch(checkout)]);
  if (trunk === null || trunk === branch) return null;
  try {
    return await defaultBase(checkout, { branch: branch ?? 'HEAD', head });
  } catch (error) {
    if (error instanceof FixpointError) return null;
    throw error;
  }
}

/** Where the checked-out branch stood in the given second, going by its reflog. */
function tipAt(checkout: string, milliseconds: number): Promise<string | null> {
  return resolveCommit(checkout, `@{${new Date(milliseconds).toISOString().slice(0, 19)}Z}`);
}

/** The reflog counts in seconds, so a commit of the same second may have come later. */
export function tipBefore(checkout: string, milliseconds: number): Promise<string | null> {
  return tipAt(checkout, milliseconds - 1000);
}

/** For an agent that is about to start. What is uncommitted by now is not its work. */
export async function startNow(checkout: string): Promise<WorkStart> {
  const tip = await resolveCommit(checkout, 'HEAD');
  const [base, fork] = await Promise.all([
    commitUncommitted(checkout, tip),
    tip && leftTrunkAt(checkout, tip),
  ]);
  return { base, settingsCommit: fork ?? tip ?? (await emptyTree(checkout)) };
}

/**
 * For an agent whose start nobody saw. It errs towards reviewing too much: all that is uncommitted,
 * and a whole branch. On the default branch, it takes the commits since `beganAt`, else those
 * that are not pushed. It writes nothing.
 */
export async function guessStart(checkout: string, beganAt: number | null): Promise<WorkStart> {
  const tip = await resolveCommit(checkout, 'HEAD');
  if (!tip) return { base: null, settingsCommit: await emptyTree(checkout) };
  const fork = await leftTrunkAt(checkout, tip);
  if (fork) return { base: fork, settingsCommit: fork };
  if (beganAt === null) {
    const pushed = (await askGit(checkout, ['merge-base', tip, '@{upstream}'])) ?? tip;
    return { base: pushed, settingsCommit: pushed };
  }
  const [before, at] = await Promise.all([tipBefore(checkout, beganAt), tipAt(checkout, beganAt)]);
  return { base: before ?? tip, settingsCommit: at ?? tip };
}

/** By so much a file's time may lag behind the process's clock. */
const CLOCK_TICK_MS = 10;

/** A file that is gone left its mark on its folder. */
async function changedAt(path: string): Promise<number> {
  const file = await lstat(path).catch(() => null);
  return file ? file.ctimeMs + CLOCK_TICK_MS : changedAt(dirname(path));
}

/** The commit that was checked out at a time, on whichever branch. In a younger checkout, its first. */
async function headAt(checkout: string, tip: string, milliseconds: number): Promise<string> {
  const log = resolve(checkout, await git(checkout, ['rev-parse', '--git-path', 'logs/HEAD']));
  if ((await changedAt(log)) < milliseconds) return tip;
  const second = `${new Date(milliseconds - 1000).toISOString().slice(0, 19)}Z`;
  return (await resolveCommit(checkout, `HEAD@{${second}}`)) ?? tip;
}

/**
 * For a checkout that nobody was watching: how it stood at a time, going by the reflog and the
 * files' ages. Null where nothing has changed since.
 */
export async function startAt(checkout: string, milliseconds: number): Promise<WorkStart | null> {
  const [tip, { paths }] = await Promise.all([resolveCommit(checkout, 'HEAD'), statusOf(checkout)]);
  const ages = await Promise.all(paths.map((path) => changedAt(join(checkout, path))));
  const older = new Set(paths.filter((_path, at) => (ages[at] ?? Infinity) < milliseconds));
  const head = tip && (await headAt(checkout, tip, milliseconds));
  if (head === tip && older.size === paths.length) return null;
  if (!head) return { base: null, settingsCommit: await emptyTree(checkout) };
  const settingsCommit = (await leftTrunkAt(checkout, head)) ?? head;
  if (older.size === 0) return { base: head, settingsCommit };
  const tree = await takeFiles(checkout, head, await workingTree(checkout), (p) => older.has(p));
  return { base: await draftCommit(checkout, tree, head), settingsCommit };
}

/** A base that lies before all of `bases`. One that git has since pruned is passed over. */
export async function commonBase(repo: string, bases: (string | null)[]): Promise<string | null> {
  if (bases.includes(null)) return null;
  const commits = await Promise.all(
    [...new Set(bases)].map((base) => resolveCommit(repo, `${base}`)),
  );
  const known = commits.filter((commit) => commit !== null);
  if (known.length < 2) return known[0] ?? null;
  return askGit(repo, ['merge-base', '--octopus', ...known]);
}
