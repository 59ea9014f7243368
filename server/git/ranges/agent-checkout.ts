import { existsSync, realpathSync } from 'node:fs';
import { lstat } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { treeOf } from '@/server/git/patches/patches';
import { resolveCommit } from '@/server/git/refs';
import { git } from '@/server/git/run-git';
import { sha256 } from '@/server/platform/hash';
import { resolveRange, topicKeyOf, type Range } from './resolve-range';

/** The working tree that a folder lies in, found without starting git. */
export function findCheckout(folder: string): string | null {
  if (!existsSync(folder)) return null;
  for (let at = realpathSync(folder); ; at = dirname(at)) {
    if (existsSync(join(at, '.git'))) return at;
    if (dirname(at) === at) return null;
  }
}

/** What comes before the path in an ordinary, an unmerged and an untracked entry. */
const BEFORE_PATH = /^(1( \S+){7}|u( \S+){9}|\?) /;

async function describeFile(path: string): Promise<string> {
  const file = await lstat(path, { bigint: true }).catch(() => null);
  return file ? `${file.ino} ${file.size} ${file.mtimeNs} ${file.ctimeNs}` : 'gone';
}

/** Git's own words on a checkout, and the paths in it that are not as they were committed. */
export async function statusOf(checkout: string): Promise<{ status: string; paths: string[] }> {
  const flags = ['--porcelain=v2', '-z', '--branch', '--no-ahead-behind', '--no-renames', '-uall'];
  const status = await git(checkout, ['status', ...flags]);
  const paths = status
    .split('\0')
    .filter((entry) => BEFORE_PATH.test(entry))
    .map((entry) => entry.replace(BEFORE_PATH, ''));
  return { status, paths };
}

/** Differs whenever the checkout's commit or files do. One git process, and no file is hashed. */
export async function fingerprintCheckout(checkout: string): Promise<string> {
  const { status, paths } = await statusOf(checkout);
  const files = await Promise.all(paths.map((path) => describeFile(join(checkout, path))));
  return sha256([status, ...files].join('\n'));
}

export type CheckoutSnapshot = Omit<Range, 'base'> & { tree: string; topicKey: string };

/** The checkout as it stands, uncommitted files included, as a commit. */
export async function snapshotCheckout(checkout: string): Promise<CheckoutSnapshot> {
  const base = (await resolveCommit(checkout, 'HEAD')) ? 'HEAD' : undefined;
  const range = await resolveRange(checkout, { uncommitted: true, base });
  const [tree, topicKey] = await Promise.all([
    treeOf(checkout, range.head),
    topicKeyOf(checkout, range),
  ]);
  return { ...range, tree, topicKey };
}
