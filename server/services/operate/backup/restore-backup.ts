import { mkdtemp, realpath, rm } from 'node:fs/promises';
import { join } from 'node:path';
import type pg from 'pg';
import { FixpointError, messageOf } from '@/server/domain/errors';
import { addToSummary, type BackupSummary } from '@/server/domain/operate/backup';
import { dataFolder, type Environment } from '@/server/platform/environment';
import { tryConnect } from '@/server/services/open-app';
import { knownMigrations, underMigrationLock } from '@/server/store/database/migrate';
import { beginLoad } from '@/server/store/operate/backup/load-database';
import { movePaths } from '@/server/store/operate/backup/move-paths';
import { readBackupFile } from './backup-file';
import { placeFolder, stageEntry } from './kept-folders';

interface Restoration {
  file: string;
  migrations: string[];
  home: string;
  /** Where folders wait until the database has taken every row. */
  stage: string;
}

/** Reads the whole file, so that a bad one is refused before a database is even created. */
async function checkBackup(file: string): Promise<string[]> {
  const { header, entries } = await readBackupFile(file);
  let migrations: string[] = [];
  for await (const entry of entries) if (entry.kind === 'migrations') migrations = entry.names;

  const known = await knownMigrations();
  const unknown = migrations.find((name) => !known.includes(name));
  if (!unknown) return migrations;
  throw new FixpointError(
    'bad_input',
    `${file} has migration ${unknown}, from a newer Fixpoint (${header.fixpoint}). ` +
      'Nothing was changed. Upgrade, then restore it.',
  );
}

async function restoreInto(client: pg.ClientBase, job: Restoration): Promise<BackupSummary> {
  const summary: BackupSummary = { rows: 0, folders: [], warnings: [] };
  const foreignTables = new Set<string>();
  const load = await beginLoad(client, job.migrations);
  const { header, entries } = await readBackupFile(job.file);
  for await (const entry of entries) {
    if (entry.kind === 'sequence') await load.setSequence(entry);
    if (entry.kind === 'folder' || entry.kind === 'file') await stageEntry(job.stage, entry);
    if (entry.kind === 'rows' && !(await load.addRows(entry))) foreignTables.add(entry.table);
    else addToSummary(summary, entry);
  }
  await load.finish();

  for (const table of foreignTables) {
    summary.warnings.push(`The table ${table} is not Fixpoint's, and was not restored.`);
  }
  for (const folder of summary.folders) {
    await movePaths(client, join(header.home, folder), join(job.home, folder));
    if (await placeFolder(job.stage, job.home, folder)) continue;
    summary.warnings.push(`${join(job.home, folder)} was there already, and was left as it is.`);
  }
  return summary;
}

function explainFailure(file: string, cause: unknown): FixpointError {
  if (cause instanceof FixpointError) return cause;
  const message = `Could not restore ${file}: ${messageOf(cause)}. The database was not changed.`;
  return new FixpointError('unavailable', message, { cause });
}

/** Fills an empty database in one transaction, and migrates what an older Fixpoint wrote. */
export async function restoreBackup(env: Environment, file: string): Promise<BackupSummary> {
  const migrations = await checkBackup(file);
  const connection = await tryConnect(env);
  if (!connection) {
    throw new FixpointError(
      'conflict',
      `Fixpoint is running on ${dataFolder(env)}. Stop it, or set FIXPOINT_HOME to a new folder.`,
    );
  }
  const home = await realpath(dataFolder(env));
  const stage = await mkdtemp(join(home, 'restoring-'));
  try {
    return await underMigrationLock(connection.pool, (client) =>
      restoreInto(client, { file, migrations, home, stage }),
    );
  } catch (cause) {
    throw explainFailure(file, cause);
  } finally {
    await rm(stage, { recursive: true, force: true });
    await connection.close();
  }
}
