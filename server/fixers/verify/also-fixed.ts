import type { WorkContext } from '@/server/agents/work-context';
import type { TaskVerdict } from '@/server/domain/runs/proof';
import type { FixJob } from '@/server/fixers/fix-job';
import { followTasks } from '@/server/fixers/starting-point';
import { openSnapshot } from '@/server/git/files/snapshot';
import { draftCommit } from '@/server/git/patches/patches';
import { judgeFindings } from '@/server/reviewers/recheck/recheck';
import { guttedCode } from './cheats/gutted-code';
import { examine, pathsOf } from './gates/examine';

/** The tasks that nobody approved, and that the accepted fixes in `tree` mend all the same. */
export async function alsoFixed(
  context: WorkContext,
  { unapproved, reviewed, start: base }: FixJob,
  tree: string,
): Promise<TaskVerdict[]> {
  if (unapproved.length === 0) return [];
  const { repo } = context;
  const commit = await draftCommit(repo, tree, base);
  const patch = await examine(repo, {
    base,
    commit,
    established: openSnapshot(repo, reviewed.base),
    tasks: await followTasks(repo, { from: reviewed.head, to: base }, unapproved),
    guidance: null,
  });
  const paths = pathsOf(patch);
  // A finding also goes away with its code, and that is no fix.
  for (const { file } of await guttedCode(patch)) paths.delete(file);
  const tasks = patch.tasks.filter(({ finding: { file } }) => file !== null && paths.has(file));
  if (tasks.length === 0) return [];
  const request = { reviewBase: reviewed.base, before: base, after: commit, tasks };
  const verdicts = await judgeFindings(context, request);
  return verdicts.filter(({ verdict }) => verdict === 'resolved');
}
