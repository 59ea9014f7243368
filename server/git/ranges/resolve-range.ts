import { FixpointError } from '@/server/domain/errors';
import { shortCommit } from '@/server/domain/words';
import { currentBranch, resolveCommit } from '@/server/git/refs';
import { askGit, git } from '@/server/git/run-git';
import { sha256 } from '@/server/platform/hash';
import { commitUncommitted } from './commit-uncommitted';
import { defaultBase, forkPoint } from './default-base';

export interface RangeRequest {
  base?: string;
  head?: string;
  uncommitted?: boolean;
}

export interface Range {
  branch: string;
  /** False for a detached HEAD, a tag, a hash or a remote branch: Apply has no branch to move. */
  onBranch: boolean;
  base: string | null;
  head: string;
  /** True when `head` is a snapshot of uncommitted work, on top of the branch's tip if any. */
  uncommitted: boolean;
}

export const CHECKOUT_KEY = 'checkout:';

export function checkoutKey(checkout: string): string {
  return `${CHECKOUT_KEY}${sha256(checkout).slice(0, 12)}`;
}

export function detachedName(commit: string): string {
  return `detached-${shortCommit(commit)}`;
}

function badInput(message: string): FixpointError {
  return new FixpointError('bad_input', message);
}

/** The commit of a ref, and the ref's full name if it has one. */
async function lookUp(repo: string, ref: string): Promise<{ commit: string; full: string | null }> {
  // Git would prefer a tag of the same name, and would not look on the remote as checkout does.
  const candidates = [`refs/heads/${ref}`, ref, `refs/remotes/origin/${ref}`];
  for (const candidate of /^HEAD($|[~^@])/.test(ref) ? [ref] : candidates) {
    const commit = await resolveCommit(repo, candidate);
    if (!commit) continue;
    const naming = ['rev-parse', '--verify', '--symbolic-full-name', '--end-of-options'];
    const full = await askGit(repo, [...naming, candidate]);
    return { commit, full: full?.startsWith('refs/') ? full : null };
  }
  if (ref !== 'HEAD') {
    throw badInput(`"${ref}" is not a branch, tag or commit in ${repo}. See "git branch --all".`);
  }
  throw badInput(
    `The current branch of ${repo} has no commits yet. ` +
      'Commit something, or review uncommitted work (--uncommitted).',
  );
}

async function requireCheckedOut(repo: string, ref: string): Promise<void> {
  if ((await git(repo, ['rev-parse', '--is-inside-work-tree'])) !== 'true') {
    throw badInput(`${repo} has no working tree, so no uncommitted work. Review a branch instead.`);
  }
  if (ref === 'HEAD' || ref.replace(/^refs\/heads\//, '') === (await currentBranch(repo))) return;
  throw badInput(
    `Uncommitted work belongs to the checked-out branch, not to "${ref}". Choose one of the two.`,
  );
}

async function chosenBase(repo: string, name: string, head: string): Promise<string> {
  const { commit } = await lookUp(repo, name);
  return forkPoint(repo, head, { name, commits: [commit] });
}

async function beforeFirstCommit(repo: string): Promise<Range> {
  const [branch, head] = await Promise.all([currentBranch(repo), commitUncommitted(repo, null)]);
  return { branch: branch ?? 'HEAD', onBranch: true, base: null, head, uncommitted: true };
}

export async function resolveRange(repo: string, request: RangeRequest): Promise<Range> {
  const ref = request.head || 'HEAD';
  if (request.uncommitted) {
    await requireCheckedOut(repo, ref);
    if (!request.base && !(await resolveCommit(repo, 'HEAD'))) return beforeFirstCommit(repo);
  }
  const { commit: tip, full } = await lookUp(repo, ref);
  const name = full?.replace(/^refs\/((heads|remotes|tags)\/)?/, '') ?? null;
  const branch = full?.startsWith('refs/tags/') ? null : name;
  const head = request.uncommitted ? await commitUncommitted(repo, tip) : tip;
  return {
    branch: name ?? detachedName(tip),
    onBranch: full?.startsWith('refs/heads/') ?? false,
    base: request.base
      ? await chosenBase(repo, request.base, head)
      : await defaultBase(repo, { branch, head }),
    head,
    uncommitted: head !== tip,
  };
}

/**
 * What a range is a look at: its branch or, where a detached HEAD stands on it, that checkout.
 * No branch can be named like a checkout's key, which keeps the path out of exported files.
 */
export async function topicKeyOf(checkout: string, range: Omit<Range, 'base'>): Promise<string> {
  if (range.onBranch) return range.branch;
  const [branch, tip] = await Promise.all([
    currentBranch(checkout),
    resolveCommit(checkout, 'HEAD'),
  ]);
  const isCheckout = branch === null && tip !== null && range.branch === detachedName(tip);
  return isCheckout ? checkoutKey(checkout) : range.branch;
}
