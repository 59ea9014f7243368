import { promisify } from 'node:util';
import { brotliCompress, brotliDecompress, constants } from 'node:zlib';
import { draftCommit, treeOf } from '@/server/git/patches/patches';
import { sha256 } from '@/server/platform/hash';
import { mapInTurns } from '@/server/platform/map-in-turns';
import { checksOf, failuresOf, type CheckRun } from '@/server/workspace/checks';
import type { WorkspaceContext } from '@/server/workspace/context';
import { toolchainFingerprint } from '@/server/workspace/dependencies/fingerprint';
import { withIds } from './clean-results';
import { runPastFlakes } from './flakes';

const FORMAT = 1;
const QUICK = { params: { [constants.BROTLI_PARAM_QUALITY]: 5 } };

function namesOfChecks(context: WorkspaceContext): string[] {
  return checksOf(context).map(({ run, junit }) => JSON.stringify([run, junit]));
}

async function keyOf(context: WorkspaceContext, tree: string, rest: unknown): Promise<string> {
  const { setup, sandbox, pass_env } = context.config;
  const tools = await toolchainFingerprint(context);
  return sha256(JSON.stringify(['checks', FORMAT, tree, setup, rest, sandbox, pass_env, tools]));
}

/** Does some work with the checks once for a tree. It must give plain JSON, or null to keep nothing. */
export async function remembered<T>(
  context: WorkspaceContext,
  { tree, what }: { tree: string; what: unknown },
  work: () => Promise<T>,
): Promise<T> {
  const key = await keyOf(context, tree, [namesOfChecks(context), what]);
  const known = (await context.cache.get([key])).get(key);
  if (known !== undefined) return known as T;
  const result = await work();
  // A command that was cut short looks like one that failed.
  context.signal.throwIfAborted();
  if (result !== null) await context.cache.set(new Map([[key, result]]));
  return result;
}

/** Without the tests' ids, which follow from the rest. */
export async function packRun(run: CheckRun): Promise<string> {
  const checks = run.checks.map(async (check) => ({
    ...check,
    tests: check.tests && (await mapInTurns(check.tests, (test) => ({ ...test, id: undefined }))),
  }));
  const json = JSON.stringify({ ...run, checks: await Promise.all(checks) });
  return (await promisify(brotliCompress)(json, QUICK)).toString('base64');
}

export async function unpackRun(packed: string): Promise<CheckRun> {
  const json = await promisify(brotliDecompress)(Buffer.from(packed, 'base64'));
  const run = JSON.parse(json.toString()) as CheckRun;
  const checks = run.checks.map(async (check) => ({
    ...check,
    tests: check.tests && (await withIds(check.tests)),
  }));
  return { ...run, checks: await Promise.all(checks) };
}

export interface TreeRequest {
  tree: string;
  /** The commit that the tree was made from. */
  parent: string;
  label: string;
  /** The same checks on the code before the change. Its failures are not tried again. */
  before?: CheckRun;
}

/**
 * The checks' verdict on a tree. A pass is remembered across attempts and runs. A failure is not:
 * it may come from the machine, and be mended by the next time.
 */
export async function checkTree(
  context: WorkspaceContext,
  { tree, parent, ...request }: TreeRequest,
): Promise<CheckRun> {
  const { repo, cache, config } = context;
  if (config.checks.length === 0) return { setup: [], checks: [] };
  const key = await keyOf(context, tree, namesOfChecks(context));
  const known = (await cache.get([key])).get(key);
  if (typeof known === 'string') return { ...(await unpackRun(known)), remembered: true };
  const commit = await draftCommit(repo, tree, parent);
  const run = await runPastFlakes(context, { ...request, commit });
  if (failuresOf(run).length === 0) await cache.set(new Map([[key, await packRun(run)]]));
  return run;
}

/** What the keys begin with that hold for one run alone. */
export function keysOfRun(runId: string): string {
  return `run:${runId}:`;
}

interface KeptRun {
  names: string[];
  packed: string;
}

/** The part of a kept run that holds the wanted checks, if it holds them all. */
async function partOf({ names, packed }: KeptRun, wanted: string[]): Promise<CheckRun | null> {
  const { setup, checks: all } = await unpackRun(packed);
  const checks = wanted.flatMap((name) => all[names.indexOf(name)] ?? []);
  return checks.length === wanted.length ? { setup, checks, remembered: true } : null;
}

/**
 * The checks' verdict on the commit that a fix starts from. Within a run it is remembered with its
 * failures, so that the approval, the fixer and the proof all go by the same one.
 */
export async function checkBefore(
  context: WorkspaceContext,
  commit: string,
  label = 'Checks before the fix',
): Promise<CheckRun> {
  const { repo, cache, config, runId } = context;
  if (config.checks.length === 0) return { setup: [], checks: [] };
  const tree = await treeOf(repo, commit);
  const names = namesOfChecks(context);
  const key = keysOfRun(runId) + (await keyOf(context, tree, config.check_timeout_seconds));
  const kept = (await cache.get([key])).get(key) as KeptRun | undefined;
  const known = kept && (await partOf(kept, names));
  if (known) return known;
  const run = await checkTree(context, { tree, parent: commit, label });
  // Where setup failed no check ran, and there is nothing to compare a fix with.
  if (run.checks.length > 0)
    await cache.set(new Map([[key, { names, packed: await packRun(run) }]]));
  return run;
}
