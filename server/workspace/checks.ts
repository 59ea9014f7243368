import { runCommands, type CommandResult } from './commands';
import type { WorkspaceContext } from './context';
import { withWorktree } from './worktree';

/** `checks` is empty where `setup` failed. */
export interface CheckRun {
  setup: CommandResult[];
  checks: CommandResult[];
}

export function failuresOf({ setup, checks }: CheckRun): CommandResult[] {
  return [...setup, ...checks].filter((result) => !result.passed);
}

/** Always in a fresh worktree: nothing that a fixer or an earlier run left behind can count. */
export async function runChecks(
  context: WorkspaceContext,
  commit: string,
  label: string,
): Promise<CheckRun> {
  const { repo, scratch, config, progress } = context;
  if (config.checks.length === 0) return { setup: [], checks: [] };
  return progress.span(label, () =>
    withWorktree({ repo, scratch, commit }, async (folder) => {
      const setup = await runCommands(context, folder, 'setup');
      const isReady = setup.every((result) => result.passed);
      return { setup, checks: isReady ? await runCommands(context, folder, 'checks') : [] };
    }),
  );
}
