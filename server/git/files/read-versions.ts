import { lookUpObjects } from '@/server/git/look-up-objects';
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
  const objects = [...(await lookUpObjects(repo, versions.map(nameOf)))];
  const readable = objects.filter(
    ([, { type, size }]) => type === 'blob' && size <= MAX_TEXT_BYTES,
  );
  const blobIds = new Map(readable.map(([name, { id }]) => [name, id]));
  const blobs = await readBlobs(repo, [...blobIds.values()]);
  const texts = new Map([...blobs].map(([id, bytes]) => [id, decodeSource(bytes)]));
  return (version) => texts.get(blobIds.get(nameOf(version)) ?? '') ?? null;
}
