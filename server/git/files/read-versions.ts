import { git } from '@/server/git/run-git';
import { decodeSource } from './decode-source';
import { MAX_TEXT_BYTES, readBlobs } from './read-blobs';

export interface FileVersion {
  commit: string;
  path: string;
}

function nameOf({ commit, path }: FileVersion): string {
  return `${commit}:${path}`;
}

/**
 * Reads files from many commits with two processes. The lookup gives null for a version that is
 * missing, binary or very large, or whose commit git has pruned.
 */
export async function readVersions(
  repo: string,
  versions: FileVersion[],
): Promise<(version: FileVersion) => string | null> {
  // Git takes one name a line.
  const names = [...new Set(versions.map(nameOf))].filter((name) => !/[\r\n]/.test(name));
  if (names.length === 0) return () => null;
  const listing = await git(repo, ['cat-file', '--batch-check'], {
    input: `${names.join('\n')}\n`,
  });
  const blobIds = new Map<string | undefined, string>();
  for (const [index, line] of listing.split('\n').entries()) {
    const [, id, size] = /^(\w+) blob (\d+)$/.exec(line) ?? [];
    if (id && Number(size) <= MAX_TEXT_BYTES) blobIds.set(names[index], id);
  }
  const blobs = await readBlobs(repo, [...blobIds.values()]);
  const texts = new Map([...blobs].map(([id, bytes]) => [id, decodeSource(bytes)]));
  return (version) => texts.get(blobIds.get(nameOf(version)) ?? '') ?? null;
}
