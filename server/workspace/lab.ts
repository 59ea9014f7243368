import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { openSnapshot } from '@/server/git/files/snapshot';
import { draftCommit, patchBetween } from '@/server/git/patches/patches';
import type { WorkspaceContext } from './context';
import type { Bench } from './tests/run-check';
import { withWorkspace, type Workspace } from './workspace';

// Python takes a file for unchanged if it has the same size and was written in the same second.
const NO_STALE_BYTECODE = { PYTHONDONTWRITEBYTECODE: '1' };

interface Held {
  workspace: Workspace;
  commit: string;
  leave: () => Promise<void>;
}

function hold(context: WorkspaceContext, commit: string): Promise<Held> {
  return new Promise((resolve, reject) => {
    const ended: Promise<void> = withWorkspace(
      context,
      { commit },
      (workspace) =>
        new Promise((release) => {
          resolve({ workspace, commit, leave: () => (release(), ended) });
        }),
    );
    ended.catch(reject);
  });
}

/**
 * Runs the checks on one variant of a commit after another. They share a worktree where that is
 * sound, so that compilers keep their caches. What a test leaves behind stays too: a proof never
 * runs here.
 */
export class Lab {
  private held: Held | null = null;

  constructor(
    private readonly context: WorkspaceContext,
    private readonly parent: string,
  ) {}

  /** Gives null where setup fails on the variant. */
  async on<T>(
    tree: string,
    work: (bench: Bench) => Promise<T>,
    timeoutSeconds?: number,
  ): Promise<T | null> {
    const { context } = this;
    const commit = await draftCommit(context.repo, tree, this.parent);
    if (!(await this.moveTo(commit))) await this.close();
    const { workspace } = (this.held ??= await hold(context, commit));
    if (workspace.setup.some(({ passed }) => !passed)) {
      await this.close();
      return null;
    }
    const run: Workspace['run'] = (line, options) =>
      workspace.run(line, { timeoutSeconds, env: { ...NO_STALE_BYTECODE, ...options?.env } });
    const snapshot = openSnapshot(context.repo, commit);
    return work({ context, workspace: { ...workspace, run }, snapshot });
  }

  async close(): Promise<void> {
    const { held } = this;
    this.held = null;
    await held?.leave();
  }

  /** Git runs where the tests do, since they may have left links that we must not write through. */
  private async moveTo(commit: string): Promise<boolean> {
    const { held } = this;
    if (held?.commit === commit) return true;
    if (!held || held.workspace.isBuilt) return false;
    const folder = await held.workspace.newFolder();
    const patch = await patchBetween(this.context.repo, held.commit, commit);
    await writeFile(join(folder.path, 'patch'), patch);
    const { passed } = await held.workspace.run('git apply --whitespace=nowarn "$PATCH"', {
      env: { PATCH: join(folder.seenAt, 'patch') },
    });
    if (passed) held.commit = commit;
    return passed;
  }
}
