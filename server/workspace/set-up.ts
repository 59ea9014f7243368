import { spelledOut } from '@/server/domain/settings/commands';
import { BoundedOutput } from '@/server/platform/bounded-output';
import { OUTPUT_LIMIT } from '@/server/platform/run-process';
import type { CommandResult } from './commands';
import { cacheLimit, pruneDependencies } from './dependencies/cache';
import { describeInstall, runInstall, type Installed } from './dependencies/install';
import { piecesOf, type Piece } from './dependencies/plan-setup';
import { projectIn, type Recipe } from './dependencies/recipe';
import { restoreLayer } from './dependencies/restore';
import { readProduced } from './place';
import { settingsFiles } from './sandbox/machine-settings';
import { runLine, type Site } from './site';

export interface SetupResult extends CommandResult {
  /** What it installs was taken from an earlier run. */
  reused: boolean;
  /** Why an install could not be kept for later runs. */
  notice?: string;
}

/** What was done for one configured line. */
interface Account {
  line: string;
  results: CommandResult[];
  /** Whether each of its installs was found in the cache. */
  found: boolean[];
  milliseconds: number;
  notice?: string;
}

// A failure may also have come from the network, so the install is soon given another chance.
const NEEDS_PROJECT_MS = 3_600_000;
const REUSED = 'Installed by an earlier run, from the same files.\n';
const NEEDS_PROJECT =
  "it fails without the project's other files. Name those that it needs in depends_on";

/** Runs the setup lines of one worktree, and takes from the cache what it can. */
export class SetUp {
  private readonly accounts: Account[] = [];
  private readonly releases: (() => void)[] = [];
  /** The newest install, which is not in the worktree yet: the next may build on it. */
  private waiting: Installed | null = null;
  private afterwards: [Account, string][] = [];
  private hasInstalled = false;
  /** A line ran among the project's files, and may have built something from them. */
  hasSeenSource = false;

  constructor(private readonly site: Site) {}

  /** Stops at the first line that fails. */
  async run(commit: string): Promise<SetupResult[]> {
    const steps = this.site.context.config.setup.map((step) => spelledOut(step));
    if (steps.length === 0) return [];
    // A wrong limit is to be told now, not when the checks are done and the cache is pruned.
    cacheLimit(this.site.context.env);
    const project = await projectIn(this.site, commit);
    for (const step of steps) {
      const account: Account = { line: step.run, results: [], found: [], milliseconds: 0 };
      this.accounts.push(account);
      for await (const piece of piecesOf(step, project)) {
        if (!(await this.doPiece(account, piece))) return this.results();
      }
    }
    await this.restore();
    return this.results();
  }

  /** Call it once nothing runs in the worktree any more. */
  async finish(): Promise<void> {
    for (const release of this.releases) release();
    const { home, env } = this.site.context;
    if (this.hasInstalled) await pruneDependencies(home, env);
  }

  private async doPiece(account: Account, { line, recipe }: Piece): Promise<boolean> {
    if (typeof recipe === 'string') account.notice = `It runs every time, since ${recipe}.`;
    if (!recipe || typeof recipe === 'string' || (await this.hasOtherSettings())) {
      return (await this.restore()) && this.runHere(account, line);
    }
    const family = this.waiting?.recipe.family;
    const isApart = recipe.isApart || (family && recipe.family && family !== recipe.family);
    if (isApart && !(await this.restore())) return false;
    return this.install(account, line, recipe);
  }

  /** Whether an earlier line, such as `npm config set`, changed what an installer would read. */
  private async hasOtherSettings(): Promise<boolean> {
    const { sandbox, home, context } = this.site;
    for (const [path, text] of sandbox
      ? Object.entries(settingsFiles(context.env, context.config.pass_env))
      : []) {
      if (((await readProduced(home, path))?.toString() ?? null) !== text) return true;
    }
    return false;
  }

  private async install(account: Account, line: string, recipe: Recipe): Promise<boolean> {
    const { context } = this.site;
    const started = performance.now();
    const install = await describeInstall(this.site, recipe, this.waiting);
    const { slot } = install;
    const lock = await slot.lock(context.signal);
    let outcome = { layer: slot.layer(), results: [] as CommandResult[] };
    try {
      account.found.push(outcome.layer !== null);
      if (outcome.layer) context.onCommand?.(line)(REUSED);
      else if (Date.now() - slot.timeOf('needs-project') > NEEDS_PROJECT_MS) {
        this.hasInstalled = true;
        outcome = await runInstall(context, install);
      }
      if (outcome.layer) this.releases.push(slot.use());
    } finally {
      lock.release();
      account.milliseconds += performance.now() - started;
    }

    const { layer, results } = outcome;
    // With a status of its own, it may only have missed a file. A limit would be met again.
    if (layer || results.at(-1)?.exitCode === null) account.results.push(...results);
    if (layer) {
      this.waiting = { ...install, layer };
      for (const later of recipe.afterwards ?? []) this.afterwards.push([account, later]);
      return true;
    }
    if (results.at(-1)?.exitCode === null) return false;
    if (!(await this.restore()) || !(await this.runHere(account, line))) return false;
    if (results.length > 0) slot.markNeedsProject();
    account.notice = `It runs every time, since ${NEEDS_PROJECT}.`;
    return true;
  }

  private async restore(): Promise<boolean> {
    const { waiting, afterwards } = this;
    [this.waiting, this.afterwards] = [null, []];
    if (!waiting) return true;
    const started = performance.now();
    await restoreLayer(this.site, waiting.layer);
    const owner = this.accounts.findLast(({ found }) => found.length > 0);
    if (owner) owner.milliseconds += performance.now() - started;
    for (const [account, line] of afterwards)
      if (!(await this.runHere(account, line))) return false;
    return true;
  }

  private async runHere(account: Account, line: string): Promise<boolean> {
    this.hasSeenSource = true;
    const result = await runLine(this.site, 'setup', line);
    account.results.push(result);
    account.milliseconds += result.milliseconds;
    return result.passed;
  }

  private results(): SetupResult[] {
    const all = this.accounts.map(resultOf);
    const failed = all.findIndex(({ passed }) => !passed);
    return failed === -1 ? all : all.slice(0, failed + 1);
  }
}

function resultOf({ line, results, found, milliseconds, notice }: Account): SetupResult {
  const reused = found.length > 0 && found.every(Boolean);
  const output = new BoundedOutput(OUTPUT_LIMIT + REUSED.length + 100);
  output.append([reused ? REUSED : '', ...results.map((result) => result.output)].join(''));
  const last = results.at(-1) ?? { exitCode: 0, timedOut: false, passed: true };
  return {
    ...last,
    line,
    output: output.toString(),
    milliseconds: Math.round(milliseconds),
    reused,
    ...(notice && { notice }),
  };
}
