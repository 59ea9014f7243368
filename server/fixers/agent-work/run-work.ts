import type { WorkContext } from '@/server/agents/work-context';
import { isTestPath } from '@/server/code/tests/test-paths';
import { pathsOf, type Examined } from '@/server/fixers/verify/gates/examine';
import { takeFiles, treeOf } from '@/server/git/patches/patches';
import { limitChecks, type CheckRun } from '@/server/workspace/checks';
import { checkTree } from '@/server/workspace/tests/remembered-runs';
import type { TestEdits } from './read-work';

/** The same checks without the work and with it. */
export interface WorkRuns {
  before: CheckRun;
  after: CheckRun;
}

const LONGEST_MARGIN_MS = 20_000;

/** Early enough for the rest of the verdict to reach the hook in time. */
export function stopTimeFor(deadline: number): number {
  return deadline - Math.min(LONGEST_MARGIN_MS, (deadline - Date.now()) / 4);
}

export async function runWork(context: WorkContext, work: Examined): Promise<WorkRuns> {
  const limited = limitChecks(context, [...pathsOf(work)]);
  const run = async (commit: string, label: string, before?: CheckRun): Promise<CheckRun> =>
    checkTree(limited, { tree: await treeOf(context.repo, commit), parent: commit, label, before });
  const before = await run(work.base, 'Checks before the work');
  return { before, after: await run(work.commit, 'Checks after the work', before) };
}

/** The tests and the checks' settings that the work did more than add to. */
export function rewrittenTests({ files }: Examined, edits: TestEdits): Set<string> {
  const doubted = [...edits.weakened, ...edits.rigged].map(({ file }) => file);
  const rewritten = files.filter(({ from, path, kind, deletions }) => {
    if (edits.settings.includes(path)) return true;
    if (kind === 'added' || !isTestPath(from)) return false;
    return deletions > 0 || doubted.includes(from) || doubted.includes(path);
  });
  return new Set(rewritten.flatMap(({ from, path }) => [from, path]));
}

/** Runs the tests as they were against the code as it is. What fails then is what the work got past. */
export async function runOldTests(
  context: WorkContext,
  work: Examined,
  { rewritten, before }: { rewritten: Set<string>; before: CheckRun },
): Promise<CheckRun> {
  const tree = await takeFiles(context.repo, work.commit, work.base, (path) => rewritten.has(path));
  const request = { tree, parent: work.commit, label: 'The old tests on the new code', before };
  return checkTree(limitChecks(context, [...pathsOf(work)]), request);
}
