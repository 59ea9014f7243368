import { lstat, readFile, realpath } from 'node:fs/promises';
import { join } from 'node:path';

/** A folder that commands can write. The sandbox shows it to them under another path. */
export interface Place {
  path: string;
  seenAt: string;
}

const MOST_BYTES = 256 * 2 ** 20;

/**
 * A file that a command may have written; null where there is no plain file of that name. A link
 * out of the folder is not followed, since we can read what the command cannot.
 */
export async function readProduced(place: Place, file: string): Promise<Buffer | null> {
  const real = await realpath(join(place.path, file)).catch(() => null);
  if (!real?.startsWith(`${place.path}/`)) return null;
  const stats = await lstat(real);
  return stats.isFile() && stats.size <= MOST_BYTES ? readFile(real) : null;
}
