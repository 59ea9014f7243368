import { askGit, git } from '@/server/git/run-git';
import type { Remote } from './ask-remote';
import { fetchRefs } from './clone';

const PROBE = 'refs/fixpoint/probe';

/** Whether a remote's default branch has any commit in common with a clone of ours. */
export async function sharesRemoteHistory(clone: string, remote: Remote): Promise<boolean> {
  await fetchRefs(clone, remote, [`+HEAD:${PROBE}`]);
  try {
    return (await askGit(clone, ['merge-base', 'HEAD', PROBE])) !== null;
  } finally {
    await git(clone, ['update-ref', '-d', PROBE]);
  }
}
