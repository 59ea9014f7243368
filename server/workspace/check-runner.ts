import {
  differences,
  draftCommit,
  replay,
  treeOf,
  type Patched,
} from '@/server/git/patches/patches';
import { sha256 } from '@/server/platform/hash';
import { checksOf, limitChecks, type CheckRun } from './checks';
import type { WorkspaceContext } from './context';
import { runAndConfirm } from './tests/flakes';
import { checkBefore, checkTree } from './tests/remembered-runs';
import type { Selection } from './tests/selection';

interface Variants {
  /** The commit that the variants are made from. */
  base: string;
  /** Where the whole change began: `base`, or a commit before it. */
  start: string;
  /** The lines of the checks that `paths` has left out. */
  leftOut?: string[];
  runs?: Map<string, CheckRun>;
}

/** Runs the checks on variants of one commit, each variant once. */
export class CheckRunner {
  readonly context: WorkspaceContext;
  readonly base: string;
  readonly leftOut: string[];
  private readonly start: string;
  private readonly runs: Map<string, CheckRun>;

  constructor(context: WorkspaceContext, { base, start, leftOut, runs }: Variants) {
    this.context = context;
    this.base = base;
    this.start = start;
    this.leftOut = leftOut ?? [];
    this.runs = runs ?? new Map();
  }

  /** A runner with only the checks that bear on these parts, for the code before and after alike. */
  async limitedTo(parts: string[]): Promise<CheckRunner> {
    const { context, base, start, runs } = this;
    if (!checksOf(context).some(({ paths }) => paths)) return this;
    const changes = await Promise.all(parts.map((part) => differences(context.repo, start, part)));
    const changed = changes.flat().map(({ path }) => path);
    const limited = limitChecks(context, changed);
    const kept = checksOf(limited).map(({ run }) => run);
    const leftOut = checksOf(context).flatMap(({ run }) => (kept.includes(run) ? [] : run));
    return new CheckRunner(limited, { base, start, runs, leftOut });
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

  private async once(what: unknown, work: () => Promise<CheckRun>): Promise<CheckRun> {
    const key = sha256(JSON.stringify([checksOf(this.context), what]));
    const run = this.runs.get(key) ?? (await work());
    this.runs.set(key, run);
    return run;
  }

  async before(): Promise<CheckRun> {
    const { context, base } = this;
    return this.once(await treeOf(context.repo, base), () => checkBefore(context, base));
  }

  /** Null where the parts do not merge. */
  async runMerged(parts: string[], label: string): Promise<CheckRun | null> {
    const { context, base: parent } = this;
    const { tree } = await this.merge(parts);
    if (tree === null) return null;
    const before = await this.before();
    return this.once(tree, () => checkTree(context, { tree, parent, label, before }));
  }

  /** For variants that are meant to fail: see `runAndConfirm`. Null where the parts do not merge. */
  async runTests(
    parts: string[],
    selections: (Selection | null)[],
    label: string,
  ): Promise<CheckRun | null> {
    const { context, base } = this;
    const { tree } = await this.merge(parts);
    if (tree === null) return null;
    const commit = await draftCommit(context.repo, tree, base);
    const work = (): Promise<CheckRun> => runAndConfirm(context, { commit, label, selections });
    return this.once([tree, selections], work);
  }
}
