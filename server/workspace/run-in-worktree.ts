import { runProcess, type ProcessOptions, type ProcessResult } from '@/server/platform/run-process';

/** The one way in which a branch's code, or an agent that may run it, is started. */
export function runInWorktree(argv: string[], options: ProcessOptions): Promise<ProcessResult> {
  // A check that commits, or an agent that stops, must not set off our own hooks.
  return runProcess(argv, { ...options, env: { ...options.env, FIXPOINT_FIXER: '1' } });
}
