import picomatch from 'picomatch';
import { spelledOut, type Check } from '@/server/domain/settings/commands';
import { openSnapshot } from '@/server/git/files/snapshot';
import type { CommandResult } from './commands';
import type { WorkspaceContext } from './context';
import { runCheck, type Bench, type CheckResult } from './tests/run-check';
import { withWorkspace, type SetupResult } from './workspace';

export type { CheckResult };

/** `checks` is in the order of the setting, and empty where `setup` failed. */
export interface CheckRun {
  setup: SetupResult[];
  checks: CheckResult[];
  /** Nothing ran: the same files passed the same checks earlier. */
  remembered?: true;
}

export function failuresOf({ setup, checks }: CheckRun): CommandResult[] {
  return [...setup, ...checks].filter((result) => !result.passed);
}

export function checksOf({ config }: WorkspaceContext): Check[] {
  return config.checks.map((check) => spelledOut<Check>(check));
}

export function withChecks<T extends WorkspaceContext>(context: T, checks: Check[]): T {
  return { ...context, config: { ...context.config, checks } };
}

/** Keeps the checks that have no `paths`, and those whose `paths` cover a changed file. */
export function limitChecks<T extends WorkspaceContext>(context: T, changed: string[]): T {
  const applies = ({ paths = [] }: Check): boolean => {
    const globs = paths.flatMap((glob) => [glob, `${glob.replace(/\/+$/, '')}/**`]);
    const matches = picomatch(globs, { dot: true });
    return paths.length === 0 || changed.some((path) => matches(path));
  };
  return withChecks(context, checksOf(context).filter(applies));
}

/** Always a fresh worktree: nothing that a fixer or an earlier run left behind can count. */
export async function withBench(
  context: WorkspaceContext,
  { commit, label }: { commit: string; label: string },
  work: (bench: Bench) => Promise<CheckResult[]>,
): Promise<CheckRun> {
  if (context.config.checks.length === 0) return { setup: [], checks: [] };
  return context.progress.span(label, () =>
    withWorkspace(context, { commit }, async (workspace) => {
      const { setup } = workspace;
      const bench = { context, workspace, snapshot: openSnapshot(context.repo, commit) };
      return { setup, checks: setup.every(({ passed }) => passed) ? await work(bench) : [] };
    }),
  );
}

export async function runEachCheck(bench: Bench): Promise<CheckResult[]> {
  const results: CheckResult[] = [];
  for (const check of checksOf(bench.context)) results.push(await runCheck(bench, check));
  return results;
}

/** Runs every check once, whatever is remembered and whatever its `paths`. */
export function runChecks(
  context: WorkspaceContext,
  commit: string,
  label: string,
): Promise<CheckRun> {
  return withBench(context, { commit, label }, runEachCheck);
}
