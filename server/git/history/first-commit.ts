import { askGit } from '@/server/git/run-git';

/** Where the checked-out history begins. Null before the first commit. */
export function firstCommitOf(repo: string): Promise<string | null> {
  return askGit(repo, ['rev-list', '--first-parent', '--max-parents=0', 'HEAD', '--']);
}
