import type { ProgramReport } from '@/server/agents/program';
import type { WorkContext } from '@/server/agents/work-context';
import { FixpointError } from '@/server/domain/errors';
import { measureWorktree, type Stamps, type Worktree } from '@/server/workspace/measure-worktree';
import { withWorktree } from '@/server/workspace/worktree';
import type { Work } from './fixer';

type Report = ProgramReport & { byProducts?: Stamps };

/** Lets a program loose on a throwaway checkout, then asks git what it did there. */
export function inWorktree(
  { repo, scratch }: WorkContext,
  commit: string,
  run: (worktree: Worktree) => Promise<Report>,
): Promise<Work> {
  return withWorktree({ repo, scratch, commit }, async (folder) => {
    const worktree = { repo, scratch, commit, folder };
    const { note, error, byProducts = new Map() } = await run(worktree);
    try {
      return { note, error, patch: await measureWorktree(worktree, byProducts) };
    } catch (cause) {
      if (!(cause instanceof FixpointError)) throw cause;
      const unusable = `The fixer's work cannot be made into a patch. ${cause.message}`;
      return { note, error: error ?? unusable, patch: new Uint8Array() };
    }
  });
}
