import { mkdtemp } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { lineOf } from '@/server/domain/settings/commands';
import type { Environment } from '@/server/platform/environment';
import type { CommandOptions, CommandResult } from './commands';
import type { WorkspaceContext } from './context';
import type { Place } from './place';
import { runLine, withSite } from './site';
import { checkOut } from './worktree';

export interface SetupResult extends CommandResult {
  /** What it installs was taken from an earlier run. */
  reused: boolean;
  /** Why an install could not be kept for later runs. */
  notice?: string;
}

/** A commit made runnable. It runs one command at a time. */
export interface Workspace {
  root: Place;
  /** What every command gets. */
  env: Environment;
  /** It stops at the first line that fails. */
  setup: SetupResult[];
  /** Runs a shell line at the root. */
  run(line: string, options?: CommandOptions): Promise<CommandResult>;
  /** An empty folder outside the worktree, which commands can read and write. */
  newFolder(): Promise<Place>;
}

export interface WorkspaceRequest {
  commit: string;
  /** Whether a program outside the sandbox will work in it too, as a fixer does. */
  isShared?: boolean;
}

/** Checks a commit out into a throwaway folder, and runs `setup` there. */
export function withWorkspace<T>(
  context: WorkspaceContext,
  { commit, isShared }: WorkspaceRequest,
  work: (workspace: Workspace) => Promise<T>,
): Promise<T> {
  return withSite(context, { atOwnPath: isShared }, async (site) => {
    const { root, temp, env } = site;
    await checkOut(root.path, { repo: context.repo, commit, standsAlone: site.sandbox !== null });
    const setup: SetupResult[] = [];
    for (const step of context.config.setup) {
      const result = await runLine(site, 'setup', lineOf(step));
      setup.push({ ...result, reused: false });
      if (!result.passed) break;
    }
    return work({
      root,
      env,
      setup,
      run: (line, options) => runLine(site, 'check', line, options),
      async newFolder() {
        const path = await mkdtemp(join(temp.path, 'fixpoint-'));
        return { path, seenAt: join(temp.seenAt, basename(path)) };
      },
    });
  });
}
