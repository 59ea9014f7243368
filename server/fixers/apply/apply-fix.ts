import type { WorkContext } from '@/server/agents/work-context';
import { FixpointError } from '@/server/domain/errors';
import { shortCommit } from '@/server/domain/words';
import { checkoutOf, operationInProgress } from '@/server/git/checkouts/checkouts';
import {
  advanceCheckout,
  advanceRef,
  editWorkingFiles,
  inspectCheckout,
} from '@/server/git/checkouts/update-checkout';
import { commitTree } from '@/server/git/patches/commit-tree';
import { differences, replay, treeOf } from '@/server/git/patches/patches';
import { commitUncommitted, workingTree } from '@/server/git/ranges/commit-uncommitted';
import { currentBranch, isAncestor, resolveCommit } from '@/server/git/refs';
import { git } from '@/server/git/run-git';
import { failuresOf, limitChecks, type CheckRun } from '@/server/workspace/checks';
import { describeExit, type CommandResult } from '@/server/workspace/commands';
import { compareRuns } from '@/server/workspace/tests/compare-runs';
import { failedTests } from '@/server/workspace/tests/flakes';
import { checkTree } from '@/server/workspace/tests/remembered-runs';

export interface ApplyRequest {
  /** Null for a detached HEAD at `checkout`. */
  branch: string | null;
  checkout: string;
  start: string;
  fixCommit: string;
  uncommitted: boolean;
  /** A person allowed a check that fails with the fix and without it, and names no test. */
  allowsFailingCheck?: boolean;
}

export interface Target {
  tip: string;
  /** Null for a branch that is checked out nowhere. */
  checkout: string | null;
}

function refusal(cause: string, remedy: string): FixpointError {
  return new FixpointError('conflict', `${cause} Nothing was changed. ${remedy}`);
}

function byHand({ fixCommit }: ApplyRequest): string {
  return `take the fix by hand with "git cherry-pick ${shortCommit(fixCommit)}"`;
}

async function detachedTarget(request: ApplyRequest): Promise<Target> {
  const { checkout, start, uncommitted } = request;
  const tip = await resolveCommit(checkout, 'HEAD');
  if (tip && !(await currentBranch(checkout))) {
    if (uncommitted || (await isAncestor(checkout, start, tip))) return { tip, checkout };
  }
  throw refusal(
    `The review was not of a local branch, and ${checkout} is not detached at its commit.`,
    `Check out the branch that should get it, and ${byHand(request)}.`,
  );
}

/** Where the fix would go now. Throws a refusal where it can go nowhere. */
async function findTarget(repo: string, request: ApplyRequest): Promise<Target> {
  const { branch } = request;
  const checkout = branch === null ? request.checkout : await checkoutOf(repo, branch);
  const operation = checkout && (await operationInProgress(checkout));
  if (operation) {
    const remedy = 'Finish or abort it, then apply again.';
    throw refusal(`A ${operation} is in progress in ${checkout}.`, remedy);
  }
  if (branch === null) return detachedTarget(request);
  const tip = await resolveCommit(repo, `refs/heads/${branch}`);
  if (tip) return { tip, checkout };
  // Before its first commit, a branch is checked out but has no tip.
  if (checkout && request.uncommitted) return { tip: request.start, checkout };
  throw refusal(`The branch ${branch} no longer exists.`, `Restore it, or ${byHand(request)}.`);
}

export interface Applied {
  /** What a further fix should start from. */
  commit: string;
  how: 'fast_forward' | 'replayed' | 'working_tree' | 'already_applied';
}

interface Applying {
  context: WorkContext;
  request: ApplyRequest;
  target: Target;
}

async function replayOnto(repo: string, request: ApplyRequest, onto: string): Promise<string> {
  const replayed = await replay(repo, { from: request.start, to: request.fixCommit, onto });
  if (replayed.tree !== null) return replayed.tree;
  throw refusal(
    `The fix conflicts with work done since the review: ${replayed.problem}.`,
    `Review the branch again, or ${byHand(request)}.`,
  );
}

interface Replayed {
  /** The branch's own tree, and that tree with the fix. */
  from: string;
  to: string;
}

/** A command that fails with the fix, other than on tests that fail without it too. */
async function firstFailure(
  { context, request, target }: Applying,
  { from, to }: Replayed,
): Promise<CommandResult | undefined> {
  const changes = await differences(context.repo, request.start, request.fixCommit);
  const changed = changes.map(({ path }) => path);
  const check = (tree: string, label: string): Promise<CheckRun> =>
    checkTree(limitChecks(context, changed), { tree, parent: target.tip, label });
  const after = await check(to, 'Checks on the replayed fix');
  const [first] = failuresOf(after);
  const hasFailedTest = after.checks.some((result) => failedTests(result).length > 0);
  if (!hasFailedTest && !(first && request.allowsFailingCheck)) return first;
  const found = compareRuns(await check(from, 'Checks without the fix'), after, changed);
  const broken = new Set(found.broken);
  const breaking = after.checks.filter(({ tests }) => tests?.some((test) => broken.has(test)));
  const unjudged = request.allowsFailingCheck ? [] : found.unjudged;
  return [...breaking, ...found.newlyFailing, ...unjudged][0];
}

/** Checks take minutes, so the target is looked at once more when they are done. */
async function checkAgain(applying: Applying, replayed: Replayed): Promise<void> {
  const { context, request, target } = applying;
  const failed = await firstFailure(applying, replayed);
  if (failed) {
    throw refusal(
      `With the work done since the review, ${describeExit(failed)}.`,
      `Review the branch again, or ${byHand(request)}.\n\n${failed.output}`.trimEnd(),
    );
  }
  const now = await findTarget(context.repo, request);
  if (now.tip !== target.tip || now.checkout !== target.checkout) {
    throw refusal('The branch moved while the fix was being checked.', 'Apply again.');
  }
}

async function commitReplayed(
  repo: string,
  { fixCommit }: ApplyRequest,
  { tree, parent }: { tree: string; parent: string },
): Promise<string> {
  const original = await git(repo, ['log', '-1', '--encoding=UTF-8', '--format=%B', fixCommit]);
  const message = `${original.trimEnd()}\n\nReplayed from ${fixCommit}.\n`;
  return commitTree(repo, { tree, parent, message, date: new Date() });
}

async function applyAsCommit(applying: Applying): Promise<Applied> {
  const { context, request, target } = applying;
  const { repo } = context;
  const { tip, checkout } = target;
  const already: Applied = { commit: tip, how: 'already_applied' };

  let commit = request.fixCommit;
  if (tip !== request.start) {
    const tree = await replayOnto(repo, request, tip);
    if (tree === (await treeOf(repo, tip))) return already;
    if (await isAncestor(repo, request.fixCommit, tip)) {
      throw refusal(
        'The branch merged this fix and has since undone it.',
        'Review the branch again.',
      );
    }
    commit = await commitReplayed(repo, request, { tree, parent: tip });
    if (checkout) await inspectCheckout(checkout, { from: tip, to: commit });
    await checkAgain(applying, { from: await treeOf(repo, tip), to: tree });
  }
  context.signal.throwIfAborted();
  const move = { from: tip, to: commit };
  if (checkout) await advanceCheckout(checkout, move);
  else await advanceRef(repo, `refs/heads/${request.branch}`, move);
  return { commit, how: commit === request.fixCommit ? 'fast_forward' : 'replayed' };
}

async function applyToWorkingFiles(applying: Applying): Promise<Applied> {
  const { context, request, target } = applying;
  const { repo } = context;
  const { tip, checkout } = target;
  if (!checkout) {
    const remedy = 'Check it out with that work in place, then apply again.';
    throw refusal(`The fix is for uncommitted work on ${request.branch}, now put away.`, remedy);
  }
  const from = await workingTree(checkout);
  const to = await replayOnto(repo, request, from);
  const isAsVerified = to === (await treeOf(repo, request.fixCommit));
  if (to !== from) {
    if (!isAsVerified) await checkAgain(applying, { from, to });
    context.signal.throwIfAborted();
    await editWorkingFiles(checkout, { from, to });
  }
  const commit = isAsVerified ? request.fixCommit : await commitUncommitted(checkout, tip);
  return { commit, how: to === from ? 'already_applied' : 'working_tree' };
}

/** Brings a published fix to the user's branch, or changes nothing and says what to do. */
export async function applyFix(context: WorkContext, request: ApplyRequest): Promise<Applied> {
  const target = await findTarget(context.repo, request);
  const apply = request.uncommitted ? applyToWorkingFiles : applyAsCommit;
  return apply({ context, request, target });
}
