import { FixpointError } from '@/server/domain/errors';
import { fixBranchName } from '@/server/domain/runs/fix-branch';
import { pointFixBranch } from '@/server/git/checkouts/fix-branch';
import { commitTree } from '@/server/git/patches/commit-tree';
import { applyPatch, treeOf } from '@/server/git/patches/patches';
import type { App } from '@/server/services/app';
import { ensureFixCommit } from '@/server/services/steps/ensure-fix-commit';
import { stillCounts } from '@/server/services/steps/load-fix-job';
import type { Attempt } from '@/server/store/runs/attempts';
import { recordDecision } from '@/server/store/runs/move-run';
import { loadRunContents } from './run-contents';
import { underRunLock, type RunRef } from './under-run-lock';

async function commitRejected(repo: string, parent: string, attempt: Attempt): Promise<string> {
  const unchanged = await treeOf(repo, parent);
  let tree = unchanged;
  const notes: string[] = [];
  for (const { outcome, patch, taskIds } of attempt.groups) {
    if (outcome === 'accepted') continue;
    const patched = await applyPatch(repo, tree, patch);
    if (patched.tree === null) notes.push(`Left out, as it does not apply: ${taskIds.join(', ')}`);
    else tree = patched.tree;
  }
  if (tree === unchanged) return parent;
  const reasons = [...attempt.reasons, ...notes].map((reason) => `- ${reason}`).join('\n');
  const message = `Unproven: rejected attempt ${attempt.number}\n\n${reasons}\n`;
  return commitTree(repo, { tree, parent, message, date: attempt.createdAt });
}

/** Puts an escalated run's accepted fixes, then its last rejected patch, on a branch to work on. */
export async function takeByHand(
  app: App,
  actor: string,
  ref: RunRef,
): Promise<{ branch: string }> {
  const { run, repository, attempts } = await loadRunContents(app.db, ref.runId);
  if (run.state !== 'escalated') {
    throw new FixpointError('conflict', `Run ${run.id} is ${run.state}, not escalated.`);
  }
  const parent = (await ensureFixCommit(app.db, run, repository.path)) ?? run.fixStart;
  const last = attempts.findLast((attempt) => stillCounts(attempt, run));
  const branch = `${fixBranchName(run)}-unproven`;
  const commit = last ? await commitRejected(repository.path, parent, last) : parent;
  await pointFixBranch(repository.path, branch, commit);
  await underRunLock(app, { runId: run.id }, (tx, locked) =>
    recordDecision(tx, locked, {
      actor,
      text: `took the work by hand, on ${branch}`,
      fields: { handBranch: branch },
    }),
  );
  return { branch };
}
