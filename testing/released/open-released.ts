import { afterAll, beforeAll } from 'vitest';
import { localContext } from '@/server/api/local-context';
import { appRouter } from '@/server/api/router';
import { tryOpenApp } from '@/server/services/open-app';
import { restoreBackup } from '@/server/services/operate/backup/restore-backup';
import { newStorage } from '@/testing/app';
import { fillDatabase } from './fill-database';
import { unpackRelease } from './unpack';

export const WAYS_IN = ['database', 'backup'] as const;
type WayIn = (typeof WAYS_IN)[number];

/**
 * This version of Fixpoint, opened on what release 0.1.0 stored. record/story.ts tells what that
 * is, and RUNS in names.ts names each run. The caller closes `app`.
 */
export async function openReleased(way: WayIn = 'database') {
  const { backupFile, ...release } = unpackRelease();
  const env = { ...process.env, ...(await newStorage()) };
  if (way === 'backup') await restoreBackup(env, backupFile);
  else await fillDatabase(env, release.read('backup.jsonl'));
  const app = (await tryOpenApp(env, { echoLog: false }))!;
  return { ...release, app, api: appRouter.createCaller(localContext(app)) };
}

/** The same for a test file or a describe block. The object is filled in before the first test. */
export function useReleased(way?: WayIn) {
  const released = {} as Awaited<ReturnType<typeof openReleased>>;
  beforeAll(async () => Object.assign(released, await openReleased(way)));
  afterAll(() => released.app?.close());
  return released;
}
