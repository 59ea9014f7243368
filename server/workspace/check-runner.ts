import { draftCommit, replay, treeOf, type Patched } from '@/server/git/patches/patches';
import { sha256 } from '@/server/platform/hash';
import { failuresOf, runChecks, type CheckRun } from './checks';
import type { WorkspaceContext } from './context';

/** Runs the checks on variants of one commit, each variant once. */
export class CheckRunner {
  readonly context: WorkspaceContext;
  readonly base: string;
  private readonly runs = new Map<string, CheckRun>();

  constructor(context: WorkspaceContext, base: string) {
    this.context = context;
    this.base = base;
  }

  /** Merges trees that were each made from the base. */
  async merge(parts: string[]): Promise<Patched> {
    const { repo } = this.context;
    let merged: Patched = { tree: await treeOf(repo, parts[0] ?? this.base) };
    for (const to of parts.slice(1)) {
      if (merged.tree !== null)
        merged = await replay(repo, { from: this.base, to, onto: merged.tree });
    }
    return merged;
  }

  async run(tree: string, label: string): Promise<CheckRun> {
    const { context, base } = this;
    const known = this.runs.get(tree);
    if (known) return known;
    const run = await runChecks(context, await draftCommit(context.repo, tree, base), label);
    this.runs.set(tree, run);
    return run;
  }

  /** Null where the parts do not merge. */
  async runMerged(parts: string[], label: string): Promise<CheckRun | null> {
    const { tree } = await this.merge(parts);
    return tree === null ? null : this.run(tree, label);
  }

  /**
   * The checks before the fix. A pass is remembered for the run's later attempts. A failure is
   * not: it may come from the machine, and be mended by the next time.
   */
  async before(): Promise<CheckRun> {
    const { repo, runId, config, cache } = this.context;
    const tree = await treeOf(repo, this.base);
    const key = sha256(JSON.stringify(['checks', runId, tree, config.setup, config.checks]));
    const known =
      this.runs.get(tree) ?? ((await cache.get([key])).get(key) as CheckRun | undefined);
    const run = known ?? (await this.run(tree, 'Checks before the fix'));
    if (!known && failuresOf(run).length === 0) await cache.set(new Map([[key, run]]));
    this.runs.set(tree, run);
    return run;
  }
}
