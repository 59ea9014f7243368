import { existsSync } from 'node:fs';
import { mkdir, mkdtemp, rename, rm } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import { FixpointError } from '@/server/domain/errors';
import { count } from '@/server/domain/words';
import { git, gitInvocation } from '@/server/git/run-git';
import { runProcess } from '@/server/platform/run-process';
import { checkCloneUrl, CLONE_PROTOCOLS } from './clone-url';
import { followRemote, remoteTips } from './follow-remote';

export interface RemoteOptions {
  timeoutSeconds?: number;
}

const TIMEOUT_SECONDS = 600;

// With no terminal either, git and ssh have no way left to ask a question.
const NEVER_PROMPT = { GIT_ASKPASS: '', SSH_ASKPASS_REQUIRE: 'never', GCM_INTERACTIVE: 'never' };
const SIGN_IN_FAILED =
  /could not read (Username|Password)|Authentication failed|Permission denied|Host key|error: 40[13]/;

async function askRemote(
  folder: string,
  args: string[],
  { url, timeoutSeconds = TIMEOUT_SECONDS }: RemoteOptions & { url: string },
): Promise<string> {
  const invocation = gitInvocation(args, {
    env: { ...NEVER_PROMPT, GIT_ALLOW_PROTOCOL: CLONE_PROTOCOLS.join(':') },
  });
  const { exitCode, timedOut, output } = await runProcess(['git', ...invocation.args], {
    cwd: folder,
    env: invocation.env,
    timeoutSeconds,
    signal: new AbortController().signal,
  });
  if (exitCode === 0) return output;
  const cause = timedOut ? `it took more than ${count(timeoutSeconds, 'second')}` : output.trim();
  const remedy = SIGN_IN_FAILED.test(output)
    ? 'Set up a git credential helper or an SSH key, so that "git ls-remote" asks no question.'
    : 'Check the URL and the network, or clone it yourself and add that folder.';
  throw new FixpointError('unavailable', `Could not fetch ${url}: ${cause}\n${remedy}`);
}

/** Makes a bare clone in `folder`, which is there whole or not at all. */
async function cloneRepository(url: string, folder: string, options: RemoteOptions): Promise<void> {
  checkCloneUrl(url);
  const target = resolve(folder);
  await mkdir(dirname(target), { recursive: true });
  const draft = await mkdtemp(`${target}.partial-`);
  try {
    const clone = ['clone', '--quiet', '--bare', '--template=', '--origin=origin'];
    await askRemote(draft, [...clone, '--', url, '.'], { ...options, url });
    await git(draft, ['config', 'remote.origin.fetch', '+refs/heads/*:refs/remotes/origin/*']);
    await fetchAndFollow(draft, options);
    await rename(draft, target).catch((error: unknown) => {
      if (!existsSync(target)) throw error;
      const message = `${target} is not empty. Remove it, then add the repository again.`;
      throw new FixpointError('conflict', message, { cause: error });
    });
  } finally {
    await rm(draft, { recursive: true, force: true });
  }
}

async function fetchAndFollow(folder: string, options: RemoteOptions): Promise<void> {
  const remote = { ...options, url: await git(folder, ['config', 'remote.origin.url']) };
  const before = await remoteTips(folder);
  await askRemote(folder, ['fetch', '--quiet', '--prune', '--tags', '--force', 'origin'], remote);
  await followRemote(folder, before);
  const heads = await askRemote(folder, ['ls-remote', '--symref', 'origin', 'HEAD'], remote);
  const trunk = /^ref: (refs\/heads\/\S+)\tHEAD$/m.exec(heads)?.[1];
  if (trunk) await git(folder, ['symbolic-ref', 'HEAD', trunk]);
}

/** Two clones or fetches into one folder would trip over each other. */
const turns = new Map<string, Promise<unknown>>();

/** Clones into `folder`, or brings the branches of the clone that is there up to date. */
export function updateClone(
  url: string,
  folder: string,
  options: RemoteOptions = {},
): Promise<void> {
  const update = (turns.get(folder) ?? Promise.resolve()).then(() =>
    existsSync(join(folder, 'HEAD'))
      ? fetchAndFollow(folder, options)
      : cloneRepository(url, folder, options),
  );
  turns.set(folder, Promise.allSettled([update]));
  return update;
}
