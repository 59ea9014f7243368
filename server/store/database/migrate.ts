import { randomUUID } from 'node:crypto';
import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import type pg from 'pg';
import { FixpointError } from '@/server/domain/errors';
import { sha256 } from '@/server/platform/hash';
import type { Logger } from '@/server/platform/logger';
import { packagePath } from '@/server/platform/package-root';

// Prisma's own ledger and lock, so that `prisma migrate` agrees with what is done here.
const MIGRATION_LOCK = 72_707_369;
const CREATE_LEDGER = `
  CREATE TABLE IF NOT EXISTS _prisma_migrations (
    id varchar(36) PRIMARY KEY,
    checksum varchar(64) NOT NULL,
    finished_at timestamptz,
    migration_name varchar(255) NOT NULL,
    logs text,
    rolled_back_at timestamptz,
    started_at timestamptz NOT NULL DEFAULT now(),
    applied_steps_count integer NOT NULL DEFAULT 0
  )`;
const RECORD = `
  INSERT INTO _prisma_migrations (id, checksum, migration_name, finished_at, applied_steps_count)
  VALUES ($1, $2, $3, now(), 1)`;

const FOLDER = packagePath('prisma', 'migrations');

/** In the order in which they are applied. */
export async function knownMigrations(): Promise<string[]> {
  const entries = await readdir(FOLDER, { withFileTypes: true });
  return entries.flatMap((entry) => (entry.isDirectory() ? [entry.name] : [])).sort();
}

export async function appliedMigrations(client: pg.ClientBase): Promise<string[]> {
  const ledger = await client.query(`SELECT 1 WHERE to_regclass('_prisma_migrations') IS NOT NULL`);
  if (ledger.rows.length === 0) return [];
  const { rows } = await client.query<{ name: string }>(
    'SELECT migration_name AS name FROM _prisma_migrations WHERE finished_at IS NOT NULL ORDER BY 1',
  );
  return rows.map((row) => row.name);
}

/** Applies those of `wanted` that are missing. The caller holds the migration lock. */
export async function applyMigrations(
  client: pg.ClientBase,
  wanted: string[],
  log?: Logger,
): Promise<void> {
  const applied = await appliedMigrations(client);
  const unknown = applied.find((name) => !wanted.includes(name));
  if (unknown) {
    throw new FixpointError(
      'unavailable',
      `The database has migration ${unknown}, from a newer Fixpoint or another program. ` +
        'Nothing was changed. Upgrade Fixpoint, or give it a database of its own.',
    );
  }
  const missing = wanted.filter((name) => !applied.includes(name));
  if (applied.length === 0) await client.query(CREATE_LEDGER);
  else if (missing.length > 0)
    log?.info(
      { migrations: missing },
      'upgrading the database, which takes minutes if it is large',
    );
  for (const name of missing) {
    const sql = await readFile(join(FOLDER, name, 'migration.sql'), 'utf8');
    await client.query(sql);
    await client.query(RECORD, [randomUUID(), sha256(sql), name]);
  }
}

/** One transaction, for which every other process that is starting waits. */
export async function underMigrationLock<T>(
  pool: pg.Pool,
  work: (client: pg.ClientBase) => Promise<T>,
): Promise<T> {
  const client = await pool.connect();
  try {
    await client.query('BEGIN');
    await client.query(`SELECT pg_advisory_xact_lock(${MIGRATION_LOCK})`);
    const result = await work(client);
    await client.query('COMMIT');
    return result;
  } catch (error) {
    // On a lost connection this fails too, and the first error says more.
    await client.query('ROLLBACK').catch(() => {});
    throw error;
  } finally {
    client.release();
  }
}

/**
 * Applies prisma/migrations in one transaction. Prisma's own command would cost each start two
 * seconds and a downloaded engine.
 */
export async function migrate(pool: pg.Pool, log?: Logger): Promise<void> {
  const known = await knownMigrations();
  await underMigrationLock(pool, (client) => applyMigrations(client, known, log));
}
