import { lineEdits, moveRange } from '@/server/code/line-edits';
import { FixpointError } from '@/server/domain/errors';
import { shortCommit } from '@/server/domain/words';
import { openSnapshot } from '@/server/git/files/snapshot';
import { applyPatch, draftCommit } from '@/server/git/patches/patches';
import type { FixJob, FixTask, Patch } from './fix-job';

/** The tree that an accepted patch gives on the commit it was made for. */
export async function treeWithFix(repo: string, start: string, patch: Patch): Promise<string> {
  const patched = await applyPatch(repo, start, patch);
  if (patched.tree !== null) return patched.tree;
  throw new FixpointError(
    'conflict',
    `The accepted fix does not apply to ${shortCommit(start)} (${patched.problem}). Review again.`,
  );
}

/** The commit that an attempt works on: the job's start, with the fixes accepted so far. */
export async function startingPoint(repo: string, { start, kept }: FixJob): Promise<string> {
  if (kept.patch.length === 0) return start;
  return draftCommit(repo, await treeWithFix(repo, start, kept.patch), start);
}

/** The tasks, with their findings' lines followed from one commit or tree to another. */
export async function followTasks<Task extends Pick<FixTask, 'finding'>>(
  repo: string,
  { from, to }: { from: string; to: string },
  tasks: Task[],
): Promise<Task[]> {
  if (from === to) return tasks;
  const [older, newer] = [openSnapshot(repo, from), openSnapshot(repo, to)];
  return Promise.all(
    tasks.map(async (task) => {
      const { file, lines } = task.finding;
      if (file === null || lines === null) return task;
      const [before, after] = await Promise.all([older.read(file), newer.read(file)]);
      if (before === null || after === null) return task;
      const moved = moveRange(lineEdits(before, after), lines);
      return { ...task, finding: { ...task.finding, lines: moved } };
    }),
  );
}
