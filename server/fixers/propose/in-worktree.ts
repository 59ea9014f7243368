import type { WorkContext } from '@/server/agents/work-context';
import { FixpointError } from '@/server/domain/errors';
import { count } from '@/server/domain/words';
import { agentEnvironment, type Environment } from '@/server/platform/environment';
import type { ProcessResult } from '@/server/platform/run-process';
import { measureWorktree, type Stamps, type Worktree } from '@/server/workspace/measure-worktree';
import { withWorktree } from '@/server/workspace/worktree';
import type { Work } from './fixer';

export type Report = Omit<Work, 'patch'> & { byProducts?: Stamps };

/** FIXPOINT_FIXER tells our own hooks that this agent's work is already being watched. */
export function fixerEnvironment(env: Environment, named: string[]): Environment {
  return { ...agentEnvironment(env, named), FIXPOINT_FIXER: '1' };
}

export function processError(result: ProcessResult, timeoutSeconds: number): string | null {
  if (result.timedOut) {
    return `The fixer timed out after ${count(timeoutSeconds, 'second')} (timeout_seconds).`;
  }
  if (result.exitCode === null) return 'The fixer was killed by a signal.';
  return result.exitCode === 0 ? null : `The fixer exited with status ${result.exitCode}.`;
}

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
