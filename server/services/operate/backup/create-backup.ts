import { existsSync } from 'node:fs';
import { realpath } from 'node:fs/promises';
import { join } from 'node:path';
import type pg from 'pg';
import { addToSummary, type BackupEntry, type BackupSummary } from '@/server/domain/operate/backup';
import { encodeBackup } from '@/server/formats/backup-lines';
import { dataFolder, type Environment } from '@/server/platform/environment';
import { packageManifest } from '@/server/platform/package-root';
import { findServer } from '@/server/platform/server-address';
import { tryConnect } from '@/server/services/open-app';
import { dumpDatabase, nothingToBackUp } from '@/server/store/operate/backup/dump-database';
import { writeBackupFile } from './backup-file';
import { readKeptFolders } from './kept-folders';

/** Folders are read after the database, so that they hold every commit that it names. */
export async function createBackup(
  { pool, home }: { pool: pg.Pool; home: string },
  file: string,
): Promise<BackupSummary> {
  const summary: BackupSummary = { rows: 0, folders: [], warnings: [] };

  async function* entries(): AsyncGenerator<BackupEntry> {
    for (const part of [dumpDatabase(pool), readKeptFolders(home, summary.warnings)]) {
      for await (const entry of part) {
        addToSummary(summary, entry);
        yield entry;
      }
    }
  }

  const origin = {
    fixpoint: packageManifest().version,
    createdAt: new Date().toISOString(),
    home: await realpath(home),
  };
  await writeBackupFile(file, encodeBackup(origin, entries()));
  return summary;
}

/** Null where a server must do it. Nothing is migrated, so this is safe ahead of an upgrade. */
export async function backUpDirectly(
  env: Environment,
  file: string,
): Promise<BackupSummary | null> {
  const home = dataFolder(env);
  if (!env.DATABASE_URL) {
    if (await findServer(home)) return null;
    if (!existsSync(join(home, 'database'))) throw nothingToBackUp();
  }
  const connection = await tryConnect(env);
  if (!connection) return null;
  return createBackup({ pool: connection.pool, home }, file).finally(() => connection.close());
}
