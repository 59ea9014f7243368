import type { ProgramReport } from '@/server/agents/program';
import { FixpointError } from '@/server/domain/errors';
import { measureWorktree, type Stamps, type Worktree } from '@/server/workspace/measure-worktree';
import type { Work } from './fixer';

/** Asks git what a program did in the throwaway checkout that it was let loose on. */
export async function workDoneIn(
  worktree: Worktree,
  { note, error }: ProgramReport,
  byProducts: Stamps = new Map(),
): Promise<Work> {
  try {
    return { note, error, patch: await measureWorktree(worktree, byProducts) };
  } catch (cause) {
    if (!(cause instanceof FixpointError)) throw cause;
    const unusable = `The fixer's work cannot be made into a patch. ${cause.message}`;
    return { note, error: error ?? unusable, patch: new Uint8Array() };
  }
}
