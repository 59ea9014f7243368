import { mkdtemp } from 'node:fs/promises';
import { basename, join } from 'node:path';
import type { Environment } from '@/server/platform/environment';
import type { CommandOptions, CommandResult } from './commands';
import type { WorkspaceContext } from './context';
import type { Place } from './place';
import { SetUp, type SetupResult } from './set-up';
import { runLine, withSite } from './site';
import { checkOut } from './worktree';

export type { SetupResult };

/** A commit made runnable. It runs one command at a time. */
export interface Workspace {
  root: Place;
  /** What every command gets. */
  env: Environment;
  /** It stops at the first line that fails. */
  setup: SetupResult[];
  /** Setup may have built from the source, so that the checks would miss a later edit. */
  isBuilt: boolean;
  /** Runs a shell line at the root. */
  run: (line: string, options?: CommandOptions) => Promise<CommandResult>;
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
    const setUp = new SetUp(site);
    try {
      const setup = await setUp.run(commit);
      return await work({
        root,
        env,
        setup,
        isBuilt: setUp.hasSeenSource,
        run: (line, options) => runLine(site, 'check', line, options),
        async newFolder() {
          const path = await mkdtemp(join(temp.path, 'fixpoint-'));
          return { path, seenAt: join(temp.seenAt, basename(path)) };
        },
      });
    } finally {
      await setUp.finish();
    }
  });
}
