import { mkdir } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { inBatches } from '@/server/domain/collections';
import { FixpointError, messageOf } from '@/server/domain/errors';
import { rootFiles } from '@/server/formats/tree/root-files';
import { INDEX_FILE, type TreeFiles } from '@/server/formats/tree/tree-paths';
import { refuseSymlinks, writeIfChanged } from '@/server/platform/write-files';
import type { BranchTree } from './branch-tree';
import { chooseFolder, readBranchFolders } from './existing-tree';

/** Each write waits for the disk, so a few at once are much quicker. */
const FILES_AT_ONCE = 8;

/** Names may come from a server elsewhere, which has no say outside `out`. */
function requirePlainNames(names: string[]): void {
  const odd = names.find((name) => name !== basename(name) || name === '..');
  if (odd === undefined) return;
  throw new FixpointError('unavailable', `The server named a file ${odd}, so it was not written.`);
}

async function writeAll(folder: string, files: TreeFiles): Promise<string[]> {
  const paths: string[] = [];
  for (const batch of inBatches([...files], FILES_AT_ONCE)) {
    await Promise.all(batch.map(([name, content]) => writeIfChanged(join(folder, name), content)));
    paths.push(...batch.map(([name]) => join(folder, name)));
  }
  return paths;
}

/** Prepares `out`, the reviews/ folder, and explains a failure of `write` to write there. */
export async function writingTo<T>(out: string, write: () => Promise<T>): Promise<T> {
  try {
    await mkdir(out, { recursive: true });
    await refuseSymlinks(out, join(INDEX_FILE, '..'));
    return await write();
  } catch (cause) {
    if (!(cause instanceof Error && 'syscall' in cause)) throw cause;
    const message = `Cannot write to ${out} (${messageOf(cause)}). Choose a folder you can write to.`;
    throw new FixpointError('bad_input', message, { cause });
  }
}

/** Writes some or all of a branch's files, and returns their paths. */
export async function writeBranch(tree: BranchTree, out: string): Promise<string[]> {
  requirePlainNames([tree.folder, ...tree.files.keys()]);
  const folder = await chooseFolder(out, tree.branch, tree.folder);
  await refuseSymlinks(out, folder);
  return writeAll(join(out, folder), tree.files);
}

/** Indexes every branch that `out` holds, whoever wrote it. */
export async function writeRootFiles(out: string): Promise<string[]> {
  return writeAll(out, await rootFiles(readBranchFolders(out)));
}

/** Brings a branch up to date in `out`, the reviews/ folder, and returns its files' paths. */
export function writeTree(tree: BranchTree, out: string): Promise<string[]> {
  return writingTo(out, async () => [
    ...(await writeBranch(tree, out)),
    ...(await writeRootFiles(out)),
  ]);
}
