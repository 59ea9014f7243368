import { existsSync } from 'node:fs';
import { mkdir, mkdtemp, rename, rm } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import { FixpointError } from '@/server/domain/errors';
import { git } from '@/server/git/run-git';
import { askRemote, type Remote, type RemoteOptions } from './ask-remote';
import { checkCloneUrl } from './clone-url';
import { followRemote, remoteTips } from './follow-remote';

const BRANCHES = '+refs/heads/*:refs/remotes/origin/*';

/** Makes a bare clone in `folder`, which is there whole or not at all. */
async function cloneRepository(folder: string, remote: Remote & RemoteOptions): Promise<void> {
  checkCloneUrl(remote.url);
  const target = resolve(folder);
  await mkdir(dirname(target), { recursive: true });
  const draft = await mkdtemp(`${target}.partial-`);
  try {
    const clone = ['clone', '--quiet', '--bare', '--template=', '--origin=origin'];
    await askRemote(draft, [...clone, '--', remote.url, '.'], remote);
    await git(draft, ['config', 'remote.origin.fetch', BRANCHES]);
    await fetchAndFollow(draft, remote);
    await rename(draft, target).catch((error: unknown) => {
      if (!existsSync(target)) throw error;
      const message = `${target} is not empty. Remove it, then add the repository again.`;
      throw new FixpointError('conflict', message, { cause: error });
    });
  } finally {
    await rm(draft, { recursive: true, force: true });
  }
}

async function fetchAndFollow(folder: string, remote: Remote & RemoteOptions): Promise<void> {
  const before = await remoteTips(folder);
  const fetch = ['fetch', '--quiet', '--prune', '--tags', '--force'];
  await askRemote(folder, [...fetch, '--', remote.url, BRANCHES], remote);
  await followRemote(folder, before);
  const heads = await askRemote(
    folder,
    ['ls-remote', '--symref', '--', remote.url, 'HEAD'],
    remote,
  );
  const trunk = /^ref: (refs\/heads\/\S+)\tHEAD$/m.exec(heads)?.[1];
  if (trunk) await git(folder, ['symbolic-ref', 'HEAD', trunk]);
}

/** Two clones or fetches into one folder would trip over each other. */
const turns = new Map<string, Promise<unknown>>();

export async function inTurn(folder: string, work: () => Promise<unknown>): Promise<void> {
  const turn = (turns.get(folder) ?? Promise.resolve()).then(work);
  turns.set(folder, Promise.allSettled([turn]));
  await turn;
}

/**
 * Clones into `folder`, or brings the branches of the clone that is there up to date. `through`
 * reaches the same repository with a token.
 */
export function updateClone(
  url: string,
  folder: string,
  { through = { url, env: {} }, ...options }: RemoteOptions & { through?: Remote } = {},
): Promise<void> {
  const remote = { ...through, ...options };
  return inTurn(folder, () =>
    existsSync(join(folder, 'HEAD'))
      ? fetchAndFollow(folder, remote)
      : cloneRepository(folder, remote),
  );
}

/** Fetches what the refspecs name, and changes no other ref: `repo` may be a user's checkout. */
export function fetchRefs(
  repo: string,
  remote: Remote,
  refspecs: string[],
  options: RemoteOptions = {},
): Promise<void> {
  const alone = ['--no-tags', '--no-prune', '--no-recurse-submodules', '--no-write-fetch-head'];
  const fetch = ['fetch', '--quiet', ...alone, '--', remote.url, ...refspecs];
  return inTurn(repo, () => askRemote(repo, fetch, { ...remote, ...options }));
}
