import { lookUpObjects } from './look-up-objects';
import { askGit, git } from './run-git';

export async function resolveCommit(repo: string, ref: string): Promise<string | null> {
  const verify = ['rev-parse', '--verify', '--quiet', '--end-of-options'];
  const commit = await askGit(repo, [...verify, `${ref}^{commit}`]);
  // Git also verifies `^main`, which excludes a commit instead of naming one.
  return commit?.startsWith('^') ? null : commit;
}

/** As `resolveCommit`, for many refs with one process. */
export async function resolveCommits(repo: string, refs: string[]): Promise<Map<string, string>> {
  const peeled = (ref: string): string => `${ref}^{commit}`;
  const objects = await lookUpObjects(repo, refs.map(peeled));
  const commits = new Map<string, string>();
  for (const ref of refs) {
    const commit = objects.get(peeled(ref));
    if (commit) commits.set(ref, commit.id);
  }
  return commits;
}

/** Null on a detached HEAD. */
export async function currentBranch(repo: string): Promise<string | null> {
  const ref = await askGit(repo, ['symbolic-ref', '--quiet', 'HEAD']);
  return ref?.replace(/^refs\/heads\//, '') ?? null;
}

export interface Branch {
  name: string;
  commit: string;
  subject: string;
  committedAt: string;
}

/** The branches under `refs/heads/` or `refs/remotes/`, the most recently changed first. */
export async function branchesUnder(repo: string, prefix: string): Promise<Branch[]> {
  const format = '%(refname)%00%(objectname)%00%(subject)%00%(committerdate:iso-strict)';
  const list = ['for-each-ref', '--sort=-committerdate', `--format=${format}`];
  return (await git(repo, [...list, prefix]))
    .split('\n')
    .map((line) => line.split('\0'))
    .filter(([ref]) => ref && !ref.endsWith('/HEAD'))
    .map(([ref = '', commit = '', subject = '', committedAt = '']) => ({
      name: ref.slice(prefix.length),
      commit,
      subject,
      committedAt,
    }));
}

/** Local branches, then the remote ones that are not just copies of those. */
export async function listBranches(repo: string): Promise<Branch[]> {
  const [local, remote] = await Promise.all([
    branchesUnder(repo, 'refs/heads/'),
    branchesUnder(repo, 'refs/remotes/'),
  ]);
  const copies = new Map(local.map(({ name, commit }) => [`origin/${name}`, commit]));
  return [...local, ...remote.filter(({ name, commit }) => copies.get(name) !== commit)];
}

const USUAL_DEFAULTS = ['main', 'master', 'trunk', 'develop'];

/** The branch on which the repository was started or cloned, while the reflog remembers it. */
async function firstBranch(repo: string): Promise<string | null> {
  const births = ['--grep-reflog=^commit (initial)', '--grep-reflog=^clone: ', '--basic-regexp'];
  const log = ['log', '--walk-reflogs', '--format=%gD', '--branches', ...births];
  const entries = (await askGit(repo, log)) ?? '';
  const oldest = entries.split('\n').at(-1);
  return oldest ? oldest.replace(/^refs\/heads\/|@\{[^{]*$/g, '') : null;
}

/** A remote's default branch, else one with a usual name, else the first. Local if possible. */
export async function defaultBranch(repo: string): Promise<string | null> {
  const format = '--format=%(refname)%00%(symref)';
  const [listing, isBare] = await Promise.all([
    git(repo, ['for-each-ref', format, 'refs/heads', 'refs/remotes']),
    git(repo, ['rev-parse', '--is-bare-repository']),
  ]);
  const refs = new Map(listing.split('\n').map((line) => line.split('\0') as [string, string]));
  const remoteHeads = [...refs.keys()].filter((ref) => /^refs\/remotes\/[^/]+\/HEAD$/.test(ref));
  const declared = ['refs/remotes/origin/HEAD', ...remoteHeads]
    .map((ref) => refs.get(ref)?.replace(/^refs\/remotes\//, ''))
    .find(Boolean);
  if (declared) {
    const name = declared.slice(declared.indexOf('/') + 1);
    return refs.has(`refs/heads/${name}`) ? name : declared;
  }
  const bareHead = isBare === 'true' ? await currentBranch(repo) : null;
  for (const name of bareHead ? [bareHead, ...USUAL_DEFAULTS] : USUAL_DEFAULTS) {
    if (refs.has(`refs/heads/${name}`)) return name;
    if (refs.has(`refs/remotes/origin/${name}`)) return `origin/${name}`;
  }
  return firstBranch(repo);
}

export async function isAncestor(repo: string, ancestor: string, commit: string): Promise<boolean> {
  return (await askGit(repo, ['merge-base', '--is-ancestor', ancestor, commit])) !== null;
}

/** Those of `commits` that are in the history of `head`, with two processes however many. */
export async function ancestorsAmong(
  repo: string,
  commits: string[],
  head: string,
): Promise<Set<string>> {
  if (commits.length === 0) return new Set();
  const present = await resolveCommits(repo, commits);
  const input = [...present.values(), `^${head}`, ''].join('\n');
  const apart = new Set((await git(repo, ['rev-list', '--stdin'], { input })).split('\n'));
  return new Set([...present].filter(([, commit]) => !apart.has(commit)).map(([ref]) => ref));
}

const MOST_MESSAGES = 100;

/** The newest commit messages of a change, oldest first. */
export async function commitMessages(
  repo: string,
  range: { base: string | null; head: string },
): Promise<string[]> {
  const commits = range.base ? `${range.base}..${range.head}` : range.head;
  const log = ['log', '-z', '--reverse', '--encoding=UTF-8', '--format=%B', `-${MOST_MESSAGES}`];
  const output = await git(repo, [...log, commits, '--']);
  return output
    .split('\0')
    .map((message) => message.trim())
    .filter(Boolean);
}

/** Each commit of a range that is no merge: its subject, and the files that it changes. */
export async function subjectsWithFiles(
  repo: string,
  range: { base: string | null; head: string },
): Promise<{ subject: string; paths: string[] }[]> {
  const commits = range.base ? `${range.base}..${range.head}` : range.head;
  const flags = ['-z', '--no-merges', '--name-only', '--no-renames', '--encoding=UTF-8'];
  const output = await git(repo, [
    'log',
    ...flags,
    '--format=%x01%s',
    `-${MOST_MESSAGES}`,
    commits,
    '--',
  ]);
  return output
    .split('\x01')
    .slice(1)
    .map((entry) => entry.split(/\0\n?/))
    .map(([subject = '', ...paths]) => ({ subject, paths }));
}

/** How many commits lead from `from` to `to`. Null if `to` does not descend from it. */
export async function commitsBetween(
  repo: string,
  from: string,
  to: string,
): Promise<number | null> {
  if (!(await isAncestor(repo, from, to))) return null;
  return Number(await git(repo, ['rev-list', '--count', `${from}..${to}`, '--']));
}
