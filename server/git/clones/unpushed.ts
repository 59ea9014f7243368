import { askGit } from '@/server/git/run-git';

/**
 * In a clone of ours: the commit on which fixes were applied to reach `commit`, or null if the
 * remote had them at the last fetch. Fixes that a fetch put aside start from `reviewed`.
 */
export async function findUnpushed(
  clone: string,
  { branch, commit, reviewed }: { branch: string; commit: string; reviewed: string },
): Promise<string | null> {
  const [local, remote, kept] = [
    `refs/heads/${branch}`,
    'refs/remotes/origin/',
    'refs/heads/fixpoint/kept/',
  ] as const;
  const list = ['for-each-ref', '--format=%(refname)', `--contains=${commit}`, local, remote, kept];
  const holders = (await askGit(clone, list))?.split('\n') ?? [];
  if (holders.some((ref) => ref.startsWith(remote))) return null;
  if (holders.includes(local)) return askGit(clone, ['merge-base', commit, remote + branch]);
  return commit !== reviewed && holders.some((ref) => ref.startsWith(kept)) ? reviewed : null;
}

/** In a clone of ours: how many commits of its branches, which are fixes, the remote lacked at the last fetch. */
export async function countUnpushed(clone: string): Promise<number> {
  return Number(await askGit(clone, ['rev-list', '--count', '--branches', '--not', '--remotes']));
}
