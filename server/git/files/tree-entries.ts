import { shown, splitRaw, toRaw, type RawPath } from '@/server/git/raw-paths';
import { gitBytes } from '@/server/git/run-git';

export const MODES = {
  file: '100644',
  executable: '100755',
  symlink: '120000',
  submodule: '160000',
} as const;

export interface TreeEntry {
  path: string;
  raw: RawPath;
  mode: string;
  id: string;
}

/** Everything in a commit or tree. A folder comes before its contents. */
export async function treeEntries(repo: string, treeish: string): Promise<TreeEntry[]> {
  const listing = await gitBytes(repo, ['ls-tree', '-r', '-t', '-z', '--full-tree', treeish]);
  return splitRaw(listing).map((entry) => {
    const tab = entry.indexOf('\t');
    const [mode = '', , id = ''] = entry.slice(0, tab).split(' ');
    const raw = entry.slice(tab + 1) as RawPath;
    return { path: shown(raw), raw, mode, id };
  });
}

/** The entry at a path, else the innermost one that the path leads through. */
export function nearestEntry(entries: TreeEntry[], path: string): TreeEntry | undefined {
  return entries.findLast((entry) => `${path}/`.startsWith(`${entry.path}/`));
}

/** The part of a path that exists keeps its bytes, which may not be UTF-8. */
export function rawPathIn(entries: TreeEntry[], path: string): RawPath {
  const known = nearestEntry(entries, path);
  return `${known?.raw ?? ''}${toRaw(path.slice(known?.path.length))}` as RawPath;
}
