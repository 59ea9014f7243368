import type { TestResult } from '@/server/domain/runs/test-results';
import { lineOf } from '@/server/domain/settings/commands';
import type { CommandResult } from './commands';
import type { WorkspaceContext } from './context';
import { withWorkspace, type SetupResult } from './workspace';

export interface CheckResult extends CommandResult {
  /** Null where no runner that we know reported: only the exit status counts. */
  tests: TestResult[] | null;
}

/** `checks` is empty where `setup` failed. */
export interface CheckRun {
  setup: SetupResult[];
  checks: CheckResult[];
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
  const { config, progress } = context;
  if (config.checks.length === 0) return { setup: [], checks: [] };
  return progress.span(label, () =>
    withWorkspace(context, { commit }, async (workspace) => {
      const checks: CheckResult[] = [];
      if (workspace.setup.every((result) => result.passed)) {
        for (const check of config.checks) {
          checks.push({ ...(await workspace.run(lineOf(check))), tests: null });
        }
      }
      return { setup: workspace.setup, checks };
    }),
  );
}
