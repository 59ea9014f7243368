import { lstat, readdir, realpath } from 'node:fs/promises';
import { join, posix } from 'node:path';
import picomatch from 'picomatch';
import { compareNumbered } from '@/server/domain/words';
import type { Place } from '@/server/workspace/place';

const UNSEARCHED = new Set(['.git', 'node_modules']);

async function filesBelow(place: Place, folder: string, depth: number): Promise<string[]> {
  const path = join(place.path, folder);
  const real = await realpath(path).catch(() => '');
  if (!`${real}/`.startsWith(`${place.path}/`)) return [];
  const files: string[] = [];
  for (const entry of await readdir(path, { withFileTypes: true }).catch(() => [])) {
    const name = posix.join(folder, entry.name);
    if (entry.isFile()) files.push(name);
    else if (entry.isDirectory() && depth > 1 && !UNSEARCHED.has(entry.name)) {
      for (const file of await filesBelow(place, name, depth - 1)) files.push(file);
    }
  }
  return files;
}

export async function filesMatching(place: Place, pattern: string): Promise<string[]> {
  const whole = posix.normalize(pattern);
  const { base, glob } = picomatch.scan(whole);
  const depth = glob.includes('**') ? Infinity : glob.split('/').length;
  const files = await filesBelow(place, glob ? base : posix.dirname(base), depth);
  const matches = picomatch(whole, { dot: true });
  return files.filter((file) => matches(file)).sort(compareNumbered);
}

async function stampsOf(place: Place, patterns: string[]): Promise<Map<string, string>> {
  const stamps = new Map<string, string>();
  for (const pattern of patterns) {
    for (const file of await filesMatching(place, pattern)) {
      const stats = await lstat(join(place.path, file), { bigint: true }).catch(() => null);
      if (stats) stamps.set(file, `${stats.ino} ${stats.size} ${stats.mtimeNs}`);
    }
  }
  return stamps;
}

/**
 * Returns a function that lists the matching files written since. A committed report, or one from
 * an earlier command, is not among them. It is not deleted, since the check may mind that.
 */
export async function watchFiles(
  place: Place,
  patterns: string[],
): Promise<() => Promise<string[]>> {
  const before = await stampsOf(place, patterns);
  return async () =>
    [...(await stampsOf(place, patterns))]
      .filter(([file, stamp]) => before.get(file) !== stamp)
      .map(([file]) => file);
}
