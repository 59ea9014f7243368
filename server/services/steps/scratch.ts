import { readdir, rm } from 'node:fs/promises';
import { join } from 'node:path';
import type { App } from '@/server/services/app';
import { liveLeases, type Step } from '@/server/store/runs/steps';

type Lease = Pick<Step, 'id' | 'token'>;

function nameOf({ id, token }: Lease): string {
  return `${id}-${token}`;
}

export function scratchFolder(app: App, lease: Lease): string {
  return join(app.home, 'work', nameOf(lease));
}

export async function removeScratch(app: App, folder: string): Promise<void> {
  await rm(folder, { recursive: true, force: true, maxRetries: 3 }).catch((err: unknown) =>
    app.log.warn({ folder, err }, 'scratch folder was not removed'),
  );
}

/** Removes the worktrees of steps whose worker died. `mine` are the steps this process runs. */
export async function sweepScratch(
  app: App,
  mine: { has(stepId: string): boolean },
): Promise<void> {
  const root = join(app.home, 'work');
  // Listed before the leases are read: a folder is only ever made under a lease that exists.
  const names = await readdir(root).catch(() => []);
  if (names.length === 0) return;
  const live = new Set((await liveLeases(app.db)).map(nameOf));
  for (const name of names) {
    const inUse = live.has(name) || mine.has(name.replace(/-\d+$/, ''));
    if (!inUse) await removeScratch(app, join(root, name));
  }
}
