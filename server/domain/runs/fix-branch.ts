import { shortCommit } from '@/server/domain/words';

interface FixedRun {
  id: string;
  branch: string;
  commit: string;
  fixStart: string;
}

const LONGEST_NAME = 60;

/** One branch for each commit that a run's fixes start from, so an applied fix keeps its own. */
export function fixBranchName(run: FixedRun): string {
  const name = run.branch.replace(/[^\w-]+/g, '-').slice(0, LONGEST_NAME);
  const round = run.fixStart === run.commit ? '' : `-${shortCommit(run.fixStart)}`;
  return `fixpoint/${name}-${run.id}${round}`;
}
