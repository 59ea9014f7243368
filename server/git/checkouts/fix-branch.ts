import { FixpointError } from '@/server/domain/errors';
import { resolveCommit } from '@/server/git/refs';
import { git, tryGit } from '@/server/git/run-git';
import { checkoutOf } from './checkouts';

/** Whether pointing a branch at `commit` would lose work that a person put on it. */
async function holdsOthersWork(repo: string, tip: string, commit: string): Promise<boolean> {
  const committers = await git(repo, ['log', '--format=%ce', tip, `^${commit}`, '--']);
  return committers.split('\n').some((email) => email !== '' && email !== 'fixpoint@localhost');
}

function conflict(message: string, commit: string): FixpointError {
  return new FixpointError('conflict', `${message} The fix is commit ${commit}.`);
}

/** Creates a branch, or moves one that only Fixpoint has used. */
export async function pointFixBranch(repo: string, branch: string, commit: string): Promise<void> {
  const ref = `refs/heads/${branch}`;
  const tip = await resolveCommit(repo, ref);
  if (tip === commit) return;
  if (tip) {
    const missing = await git(repo, ['rev-list', '-1', commit, `^${tip}`, '--']);
    // Someone has built on this very fix, so the branch already holds it.
    if (missing === '') return;
    const checkout = await checkoutOf(repo, branch);
    if (checkout) {
      const remedy = 'Switch that checkout to another branch, then retry.';
      throw conflict(`${branch} is checked out in ${checkout}. ${remedy}`, commit);
    }
    if (await holdsOthersWork(repo, tip, commit)) {
      const remedy = `Rename it with "git branch -m ${branch} NEW-NAME", then retry.`;
      throw conflict(`${branch} has commits that Fixpoint did not make. ${remedy}`, commit);
    }
  }
  const update = await tryGit(repo, ['update-ref', '-m', 'fixpoint: fix', ref, commit, tip ?? '']);
  if (update.exitCode !== 0) {
    const remedy = 'Rename the branch that is in its way, then retry.';
    throw conflict(
      `Git could not write the branch ${branch} (${update.stderr}). ${remedy}`,
      commit,
    );
  }
}
