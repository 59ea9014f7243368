import { resolve } from 'node:path';
import pLimit from 'p-limit';
import type { App } from '@/server/services/app';
import { getRun, type Run } from '@/server/store/runs/runs';
import { branchTree, type BranchTree } from './branch-tree';
import { writeBranch, writeRootFiles, writeTree, writingTo } from './write-tree';

/** So that a slow export cannot put older files, or an older index, over a newer one's. */
const oneAtATime = pLimit(1);

/** Writes the reviews of the run's branch into `out` on this machine, and returns their paths. */
export async function exportRun(
  app: App,
  request: { runId: string; out: string },
): Promise<string[]> {
  const run = await getRun(app.db, request.runId);
  return oneAtATime(async () => writeTree(await branchTree(app, run), resolve(request.out)));
}

/** As `exportRun` for each of `runs`, with the index written once. */
export async function exportRuns(app: App, runs: Run[], out: string): Promise<void> {
  await oneAtATime(() =>
    writingTo(out, async () => {
      for (const run of runs) await writeBranch(await branchTree(app, run), out);
      await writeRootFiles(out);
    }),
  );
}

/** The files of `exportRun`, for a client on another machine to write. */
export async function readTree(
  app: App,
  runId: string,
): Promise<Omit<BranchTree, 'files'> & { files: Record<string, string> }> {
  const tree = await branchTree(app, await getRun(app.db, runId));
  return { ...tree, files: Object.fromEntries(tree.files) };
}
