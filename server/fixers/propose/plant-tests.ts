import { isTestPath } from '@/server/code/tests/test-paths';
import type { FixTask } from '@/server/fixers/fix-job';
import {
  applyPatch,
  differences,
  draftCommit,
  patchBetween,
  takeFiles,
} from '@/server/git/patches/patches';
import type { Work } from './fixer';

/**
 * Has a fixer work on a commit that holds its tasks' reproductions, and returns its patch with
 * them in it as they were written, whatever it did to them.
 */
export async function withReproductions(
  repo: string,
  { base, tasks }: { base: string; tasks: FixTask[] },
  fix: (base: string) => Promise<Work>,
): Promise<Work> {
  let planted = base;
  for (const {
    finding: { demonstration: shown },
  } of tasks) {
    if (shown?.kind !== 'reproduction' || !shown.patch) continue;
    const { tree } = await applyPatch(repo, planted, Buffer.from(shown.patch));
    if (tree !== null)
      planted = await draftCommit(repo, await takeFiles(repo, planted, tree, isTestPath), base);
  }
  const work = await fix(planted);
  if (planted === base) return work;
  const { tree } = await applyPatch(repo, planted, work.patch);
  if (tree === null) return work;
  const tests = (await differences(repo, base, planted)).map(({ path }) => path);
  const kept = await takeFiles(repo, tree, planted, (path) => tests.includes(path));
  return { ...work, patch: await patchBetween(repo, base, kept) };
}
