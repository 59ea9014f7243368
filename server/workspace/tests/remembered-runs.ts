import { promisify } from 'node:util';
import { brotliCompress, brotliDecompress, constants } from 'node:zlib';
import { draftCommit } from '@/server/git/patches/patches';
import { sha256 } from '@/server/platform/hash';
import { checksOf, failuresOf, type CheckRun } from '@/server/workspace/checks';
import type { WorkspaceContext } from '@/server/workspace/context';
import { toolchainFingerprint } from '@/server/workspace/dependencies/fingerprint';
import { withIds } from './clean-results';
import { runPastFlakes } from './flakes';

const FORMAT = 1;
const QUICK = { params: { [constants.BROTLI_PARAM_QUALITY]: 5 } };

async function keyOf(context: WorkspaceContext, tree: string): Promise<string> {
  const { setup, sandbox, pass_env } = context.config;
  const checks = checksOf(context).map(({ run, junit }) => [run, junit]);
  const tools = await toolchainFingerprint(context);
  return sha256(JSON.stringify(['checks', FORMAT, tree, setup, checks, sandbox, pass_env, tools]));
}

/** Without the tests' ids, which follow from the rest. */
export async function packRun(run: CheckRun): Promise<string> {
  const json = JSON.stringify(run, (key, value: unknown) => (key === 'id' ? undefined : value));
  return (await promisify(brotliCompress)(json, QUICK)).toString('base64');
}

export async function unpackRun(packed: string): Promise<CheckRun> {
  const json = await promisify(brotliDecompress)(Buffer.from(packed, 'base64'));
  const run = JSON.parse(json.toString()) as CheckRun;
  const checks = run.checks.map((check) => ({
    ...check,
    tests: check.tests && withIds(check.tests),
  }));
  return { ...run, checks };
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
  const key = await keyOf(context, tree);
  const known = (await cache.get([key])).get(key);
  if (typeof known === 'string') return { ...(await unpackRun(known)), remembered: true };
  const commit = await draftCommit(repo, tree, parent);
  const run = await runPastFlakes(context, { ...request, commit });
  if (failuresOf(run).length === 0) await cache.set(new Map([[key, await packRun(run)]]));
  return run;
}
