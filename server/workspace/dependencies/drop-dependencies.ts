import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { Slot } from './cache';

/** Removes what was installed for a repository. One that is in use is left to grow old. */
export async function dropDependencies(home: string, repo: string): Promise<void> {
  for (const key of await readdir(join(home, 'dependencies')).catch(() => [])) {
    const slot = new Slot(home, key);
    if (slot.layer()?.repo !== repo) continue;
    const lock = slot.tryLock();
    try {
      if (lock && !slot.isInUse()) await slot.clear();
    } finally {
      lock?.release();
    }
  }
}
