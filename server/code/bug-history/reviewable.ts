import { skipReasons } from '@/server/code/skip-reasons';
import type { ChangedFile } from '@/server/domain/reviews/change';
import { openSnapshot } from '@/server/git/files/snapshot';
import type { LineCount, LoggedCommit } from '@/server/git/history/list-commits';
import type { History } from './history';
import { isProductCode } from './read-edits';

/** A larger commit is an import or a rewrite, whose bugs are often older than it. */
const LARGEST_CASE = { files: 25, lines: 1000 };

function isHuge(files: LineCount[]): boolean {
  const lines = files.reduce((sum, { additions, deletions }) => sum + additions + deletions, 0);
  return files.length > LARGEST_CASE.files || lines > LARGEST_CASE.lines;
}

export function sizeOf(files: LineCount[]): number {
  return files.reduce((sum, { path, additions }) => sum + (isProductCode(path) ? additions : 0), 0);
}

/** The product's code that a review of the commit reads. None, if the commit is huge. */
export async function reviewableCode(
  history: History,
  commit: LoggedCommit,
  ignore: string[],
): Promise<ChangedFile[]> {
  const files = await history.filesOf(commit);
  const base = openSnapshot(history.repo, commit.parent);
  const head = openSnapshot(history.repo, commit.id);
  const skipped = await skipReasons(files, { base, head }, ignore);
  const read = files.filter(({ path }) => !skipped.has(path));
  return isHuge(read) ? [] : read.filter(({ path }) => isProductCode(path));
}
