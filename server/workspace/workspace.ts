import { mkdtemp } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { lineOf } from '@/server/domain/settings/commands';
import { commandEnvironment, type Environment } from '@/server/platform/environment';
import { runCommand, type CommandOptions, type CommandResult } from './commands';
import type { WorkspaceContext } from './context';
import type { Place } from './place';
import { withScratchFolder, withWorktree } from './worktree';

export interface SetupResult extends CommandResult {
  /** What it installs was taken from an earlier run. */
  reused: boolean;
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
  { commit }: WorkspaceRequest,
  work: (workspace: Workspace) => Promise<T>,
): Promise<T> {
  const { repo, scratch, config } = context;
  return withScratchFolder(scratch, 'temp', (temp) =>
    withWorktree({ repo, scratch, commit }, async (folder) => {
      const workspace: Workspace = {
        root: { path: folder, seenAt: folder },
        env: commandEnvironment(context.env),
        setup: [],
        run: (line, options) => runCommand(context, folder, line, options),
        async newFolder() {
          const path = await mkdtemp(join(temp, 'fixpoint-'));
          return { path, seenAt: join(temp, basename(path)) };
        },
      };
      for (const step of config.setup) {
        const result = await workspace.run(lineOf(step));
        workspace.setup.push({ ...result, reused: false });
        if (!result.passed) break;
      }
      return work(workspace);
    }),
  );
}
