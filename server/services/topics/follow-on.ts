import { existsSync } from 'node:fs';
import { FixpointError } from '@/server/domain/errors';
import { isReviewed } from '@/server/domain/findings/verdict';
import type { RunState } from '@/server/domain/runs/state-machine';
import { count, shortCommit } from '@/server/domain/words';
import { treeOf } from '@/server/git/patches/patches';
import { defaultBase } from '@/server/git/ranges/default-base';
import { CHECKOUT_KEY, type Range } from '@/server/git/ranges/resolve-range';
import { commonBase } from '@/server/git/ranges/work-start';
import {
  commitsBetween,
  defaultBranch,
  isAncestor,
  resolveCommit,
  currentBranch,
} from '@/server/git/refs';
import { IMPORT_TRIGGER } from '@/server/store/import/imported-reviews';
import type { Run } from '@/server/store/runs/runs';

/**
 * The default branch is reviewed a commit at a time. If the last review there never finished, the
 * next one takes in its change too, or a small clean commit would make that look reviewed.
 */
export async function baseAfterUnreviewed(
  checkout: string,
  latest: Run | null,
  { base }: Range,
): Promise<string | null> {
  if (!latest || base === null || latest.trigger === IMPORT_TRIGGER) return base;
  const wasLeft = isReviewed(latest) || !['queued', 'reviewing', 'failed'].includes(latest.state);
  if (wasLeft || !(await isAncestor(checkout, latest.commit, base))) return base;
  return commonBase(checkout, [base, latest.baseCommit]);
}

const HOLDING_A_FIX: RunState[] = ['ready_to_apply', 'escalated', 'fixing', 'verifying', 'failed'];

/** What to tell a person whose accepted fix a new review of the topic puts aside. */
export function fixAtStake(latest: Run | null): string | null {
  if (!latest?.fixCommit || !HOLDING_A_FIX.includes(latest.state)) return null;
  return (
    `Run ${latest.id} has an accepted fix that is not applied, and a new review supersedes that run. ` +
    `The fix stays on the branch ${latest.fixBranch}.`
  );
}

async function unreviewedBetween(
  checkout: string,
  latest: Run | null,
  base: string | null,
): Promise<string | null> {
  if (!latest || base === null || latest.trigger === IMPORT_TRIGGER || latest.uncommitted)
    return null;
  const commits =
    latest.fixStart === base ? 0 : await commitsBetween(checkout, latest.fixStart, base);
  if (!commits) return null;
  const last = shortCommit(latest.fixStart);
  return `No review covers the ${count(commits, 'commit')} between ${last}, where the last one ended, and the base of this one. To cover them, review with the base ${last}.`;
}

/** What a new run should say of the run that it follows. */
export async function noticesOnFollowing(
  checkout: string,
  latest: Run | null,
  { base }: Range,
): Promise<string[]> {
  return [fixAtStake(latest), await unreviewedBetween(checkout, latest, base)].filter(
    (notice) => notice !== null,
  );
}

/**
 * The base from which a review of `head` covers all that `run` did and all that came after. It
 * moves up only where the branch has since taken in more of the default branch.
 */
export async function baseToCover(repo: string, run: Run, head: string): Promise<string | null> {
  const own = run.baseCommit;
  if (own === null) return null;
  const usual = await defaultBase(repo, { branch: run.branch, head }).catch((error: unknown) => {
    if (error instanceof FixpointError) return null;
    throw error;
  });
  if (!(await resolveCommit(repo, own))) return usual;
  if (usual === null || usual === own) return own;
  const hasMovedUp =
    (await isAncestor(repo, own, usual)) && !(await isAncestor(repo, run.commit, usual));
  return hasMovedUp && !run.uncommitted && (await defaultBranch(repo)) !== run.branch ? usual : own;
}

/** The commit that a topic stands at, if it holds work that its latest run has not seen. */
export async function movedTip(
  repo: string,
  topicKey: string,
  latest: Run,
): Promise<string | null> {
  const isCheckout = topicKey.startsWith(CHECKOUT_KEY);
  const folder = isCheckout ? latest.checkout : repo;
  if (!existsSync(folder) || (isCheckout && (await currentBranch(folder)))) return null;
  const branch = latest.onBranch ? `refs/heads/${latest.branch}` : latest.branch;
  const tip = await resolveCommit(folder, isCheckout ? 'HEAD' : branch);
  if (tip === null || tip === latest.fixStart) return null;
  if (!(await resolveCommit(folder, latest.fixStart))) return tip;
  // Uncommitted work was reviewed on top of the tip, and may since have been committed as it was.
  if (latest.uncommitted && (await isAncestor(folder, tip, latest.fixStart))) return null;
  return (await treeOf(folder, tip)) === (await treeOf(folder, latest.fixStart)) ? null : tip;
}
