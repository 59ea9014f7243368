import { existsSync, readFileSync } from 'node:fs';
import { mkdir, rename, rm } from 'node:fs/promises';
import { gunzipSync } from 'node:zlib';
import { PGlite } from '@electric-sql/pglite';
import { packagePath } from '@/server/platform/package-root';

/**
 * An empty database with every migration, which scripts/pack-database.ts makes. Unpacking it is
 * several seconds quicker than creating one, which a CI job would do for each review.
 */
export const READY_MADE = packagePath('dist', 'database.tgz');

/** Unpacking and syncing one of the usual 16 MB would slow the first start. */
const SMALL_LOG_FILES = ['--wal-segsize=1'];

const ONE_PIECE_BYTES = 16 * 2 ** 20;

/** Made aside and then renamed, so that a kill during the first start leaves no half database. */
export async function makeDatabase(folder: string, isReadyMade: boolean): Promise<void> {
  if (existsSync(folder)) return;
  const cwd = `${folder}.new`;
  await rm(cwd, { recursive: true, force: true });
  await mkdir(cwd, { mode: 0o700 });
  if (isReadyMade) {
    const { extract } = await import('tar');
    // The archive is our own, and checking its paths would take a third of the time.
    const trusting = { preservePaths: true, preserveOwner: false, noMtime: true };
    const archive = gunzipSync(readFileSync(READY_MADE), { chunkSize: ONE_PIECE_BYTES });
    extract({ cwd, sync: true, strict: true, ...trusting }).end(archive);
  } else {
    await (await PGlite.create(cwd, { initDbStartParams: SMALL_LOG_FILES })).close();
  }
  await rename(cwd, folder);
}
