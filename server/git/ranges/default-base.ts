import { FixpointError } from '@/server/domain/errors';
import { shortCommit } from '@/server/domain/words';
import { defaultBranch, listBranches, resolveCommit } from '@/server/git/refs';
import { askGit, git } from '@/server/git/run-git';

export interface Reviewed {
  /** Null for a detached HEAD, a tag or a hash. */
  branch: string | null;
  head: string;
}

function shallowClone(lacking: string): FixpointError {
  return new FixpointError(
    'bad_input',
    `This shallow clone lacks ${lacking}. Run "git fetch --unshallow" and try again.`,
  );
}

/** The newest commit that `head` shares with any of `commits`, which are copies of `name`. */
export async function forkPoint(
  repo: string,
  head: string,
  { name, commits }: { name: string; commits: string[] },
): Promise<string> {
  const base = await askGit(repo, ['merge-base', head, ...commits]);
  if (base) return base;
  if ((await git(repo, ['rev-parse', '--is-shallow-repository'])) === 'true') {
    throw shallowClone(`the commit where this branch left ${name}`);
  }
  throw new FixpointError(
    'bad_input',
    `${shortCommit(head)} shares no history with ${name}. Choose another base.`,
  );
}

async function parentOf(repo: string, commit: string): Promise<string | null> {
  const parent = await resolveCommit(repo, `${commit}^`);
  if (parent) return parent;
  // At the edge of a shallow clone git hides the parent, but the commit itself still names it.
  const isRoot = !/^tree \w+\nparent /.test(await git(repo, ['cat-file', 'commit', commit]));
  if (isRoot) return null;
  throw shallowClone(`the parent of ${shortCommit(commit)}`);
}

/** The default branch here and on each remote. Any of them may be stale. */
async function copiesOf(repo: string, trunk: string): Promise<Map<string, string>> {
  const [local, remotes] = await Promise.all([
    resolveCommit(repo, `refs/heads/${trunk}`),
    git(repo, ['remote']),
  ]);
  const name = local ? trunk : trunk.slice(trunk.indexOf('/') + 1);
  const copies = new Map(local ? [[name, local]] : []);
  const known = remotes.split('\n');
  const shared = known.filter((remote) => remote === 'origin' || remote === 'upstream');
  const onRemotes = [...shared.map((remote) => `${remote}/${name}`), ...(local ? [] : [trunk])];
  for (const copy of new Set(onRemotes)) {
    const commit = await resolveCommit(repo, `refs/remotes/${copy}`);
    if (commit) copies.set(copy, commit);
  }
  return copies;
}

/** With other branches about, the last commit alone could be a small part of the work. */
async function baseWithoutTrunk(repo: string, { branch, head }: Reviewed): Promise<string | null> {
  const isOther = (name: string): boolean =>
    !name.startsWith('fixpoint/') && name !== branch && name !== `origin/${branch}`;
  const others = (await listBranches(repo)).map(({ name }) => name).filter(isOther);
  if (branch === null || others.length === 0) return parentOf(repo, head);
  throw new FixpointError(
    'bad_input',
    `Cannot tell which branch ${branch} started from. Give a base (--base), such as ${others[0]}.`,
  );
}

/**
 * A branch is reviewed from where it left the default branch; that one, for its last commit.
 * The default branch is looked up once, however many bases are asked for.
 */
export async function baseFinder(repo: string): Promise<(of: Reviewed) => Promise<string | null>> {
  const trunk = await defaultBranch(repo);
  if (trunk === null) return (reviewed) => baseWithoutTrunk(repo, reviewed);

  const copies = await copiesOf(repo, trunk);
  return async ({ branch, head }) => {
    if (branch !== null && copies.has(branch)) return parentOf(repo, head);
    const base = await forkPoint(repo, head, { name: trunk, commits: [...copies.values()] });
    // A commit picked out of the default branch's history has only itself to review.
    return branch === null && base === head ? parentOf(repo, head) : base;
  };
}

export async function defaultBase(repo: string, reviewed: Reviewed): Promise<string | null> {
  return (await baseFinder(repo))(reviewed);
}
