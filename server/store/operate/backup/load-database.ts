import type pg from 'pg';
import { FixpointError } from '@/server/domain/errors';
import type { EntryOf } from '@/server/domain/operate/backup';
import {
  appliedMigrations,
  applyMigrations,
  knownMigrations,
} from '@/server/store/database/migrate';
import { listForeignKeys, listTables, lockTables, quote, type Table } from './catalogue';

export interface DatabaseLoad {
  /** False for a table that the backup's migrations do not make: another program's. */
  addRows(entry: EntryOf<'rows'>): Promise<boolean>;
  setSequence(entry: EntryOf<'sequence'>): Promise<void>;
  /** Checks every reference, then migrates to this version of Fixpoint. */
  finish(): Promise<void>;
}

function needsNewDatabase(why: string): FixpointError {
  return new FixpointError(
    'conflict',
    `${why} Nothing was changed. Set FIXPOINT_HOME to a new folder, or DATABASE_URL to a new database.`,
  );
}

async function refuseUsedDatabase(client: pg.ClientBase, migrations: string[]): Promise<void> {
  const tables = await listTables(client);
  await lockTables(client, tables, 'ACCESS EXCLUSIVE');
  for (const { name } of tables) {
    const { rows } = await client.query(`SELECT 1 FROM ${quote(name)} LIMIT 1`);
    if (rows.length > 0) throw needsNewDatabase(`The database is not empty: ${name} has rows.`);
  }
  if ((await appliedMigrations(client)).some((name) => !migrations.includes(name))) {
    throw needsNewDatabase("The database is empty, but its tables are newer than the backup's.");
  }
}

async function insertRows(
  client: pg.ClientBase,
  table: Table,
  { columns, rows }: EntryOf<'rows'>,
): Promise<void> {
  const types = new Map(table.columns.map(({ name, type }) => [name, type]));
  const casts = columns.map((name) => `${quote(name)}::${types.get(name) ?? 'text'}`);
  const arrays = columns.map((_, index) => `$${index + 1}::text[]`);
  const names = columns.map(quote).join(', ');
  await client.query(
    `INSERT INTO ${quote(table.name)} (${names}) OVERRIDING SYSTEM VALUE
     SELECT ${casts.join(', ')} FROM unnest(${arrays.join(', ')}) AS given (${names})`,
    columns.map((_, index) => rows.map((row) => row[index])),
  );
}

/**
 * Readies an empty database for the rows of a backup, inside the caller's transaction. Foreign
 * keys are set aside so that tables may come in any order, and triggers because what they would
 * write is in the backup too. Neither needs a superuser.
 */
export async function beginLoad(
  client: pg.ClientBase,
  migrations: string[],
): Promise<DatabaseLoad> {
  await client.query('SET LOCAL statement_timeout = 0');
  await refuseUsedDatabase(client, migrations);
  await applyMigrations(client, migrations);
  const tables = await listTables(client);
  const keys = await listForeignKeys(client);
  const alter = (table: string, change: string): Promise<unknown> =>
    client.query(`ALTER TABLE ${quote(table)} ${change}`);

  for (const { table, name } of keys) await alter(table, `DROP CONSTRAINT ${quote(name)}`);
  for (const { name } of tables) {
    await alter(name, 'DISABLE TRIGGER USER');
    // A migration may have put rows there.
    await client.query(`DELETE FROM ${quote(name)}`);
  }
  return {
    async addRows(entry) {
      const table = tables.find(({ name }) => name === entry.table);
      if (table) await insertRows(client, table, entry);
      return table !== undefined;
    },
    async setSequence({ name, value }) {
      await client.query('SELECT setval(to_regclass($1), $2)', [quote(name), value]);
    },
    async finish() {
      for (const { name } of tables) {
        await alter(name, 'ENABLE TRIGGER USER');
        await client.query(`ANALYZE ${quote(name)}`);
      }
      for (const { table, name, definition } of keys) {
        await alter(table, `ADD CONSTRAINT ${quote(name)} ${definition}`);
      }
      await applyMigrations(client, await knownMigrations());
    },
  };
}
