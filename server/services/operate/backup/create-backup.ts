import { realpath } from 'node:fs/promises';
import type pg from 'pg';
import { addToSummary, type BackupEntry, type BackupSummary } from '@/server/domain/operate/backup';
import { encodeBackup } from '@/server/formats/backup-lines';
import { packageManifest } from '@/server/platform/package-root';
import { dumpDatabase } from '@/server/store/operate/backup/dump-database';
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
