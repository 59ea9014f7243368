import { shortCommit } from '@/server/domain/words';
import { branchesUnder, isAncestor } from '@/server/git/refs';
import { askGit, git } from '@/server/git/run-git';

type Tips = Map<string, string>;

interface BranchState {
  name: string;
  local: string;
  /** On the remote, before this fetch and after it. */
  before: string | undefined;
  after: string | undefined;
}

const IDENTITY = ['user.name=Fixpoint', 'user.email=fixpoint@localhost'];

async function tipsUnder(repo: string, prefix: string): Promise<Tips> {
  return new Map((await branchesUnder(repo, prefix)).map(({ name, commit }) => [name, commit]));
}

export function remoteTips(repo: string): Promise<Tips> {
  return tipsUnder(repo, 'refs/remotes/origin/');
}

/** The remote's new commits with the applied fixes; null on a conflict, or before git 2.38. */
async function merged(repo: string, local: string, remote: string): Promise<string | null> {
  const tree = await askGit(repo, ['merge-tree', '--write-tree', remote, local]);
  if (!tree) return null;
  const fixesWereTaken = tree === (await git(repo, ['rev-parse', `${remote}^{tree}`]));
  if (fixesWereTaken) return remote;
  const message = 'Merge the fixes that the remote does not have yet';
  const commit = ['commit-tree', tree, '-p', remote, '-p', local, '-m', message];
  return git(repo, commit, { settings: IDENTITY });
}

/** Where a branch should point now; undefined if it should go. Applied fixes are never lost. */
async function nextTip(repo: string, branch: BranchState): Promise<string | undefined> {
  const { name, local, before, after } = branch;
  if (local === after || local === before) return after;
  if (after && (await isAncestor(repo, local, after))) return after;
  const onlyGrew = before && after && (await isAncestor(repo, before, after));
  if (onlyGrew && (await isAncestor(repo, before, local))) {
    const tip = (await isAncestor(repo, after, local)) ? local : await merged(repo, local, after);
    if (tip) return tip;
  }
  const kept = `refs/heads/fixpoint/kept/${name.replaceAll('/', '-')}-${shortCommit(local)}`;
  await git(repo, ['update-ref', kept, local]);
  return after;
}

/** Makes the local branches of our own clone follow the remote's, which were at `previous`. */
export async function followRemote(repo: string, previous: Tips): Promise<void> {
  const [locals, remotes] = await Promise.all([tipsUnder(repo, 'refs/heads/'), remoteTips(repo)]);
  const deletions = [];
  const moves = [];
  for (const [name, local] of locals) {
    if (name.startsWith('fixpoint/')) continue;
    const branch = { name, local, before: previous.get(name), after: remotes.get(name) };
    const tip = await nextTip(repo, branch);
    if (tip === undefined) deletions.push(`delete refs/heads/${name} ${local}\n`);
    else if (tip !== local) moves.push(`update refs/heads/${name} ${tip} ${local}\n`);
  }
  for (const [name, tip] of remotes) {
    if (!locals.has(name)) moves.push(`create refs/heads/${name} ${tip}\n`);
  }
  // Apart, because `topic` must be gone before `topic/part` can be made.
  for (const commands of [deletions, moves].filter((list) => list.length > 0)) {
    await git(repo, ['update-ref', '--stdin'], { input: commands.join('') });
  }
}
