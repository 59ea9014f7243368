import { tryConnect } from '@/server/services/open-app';
import { applyMigrations, underMigrationLock } from '@/server/store/database/migrate';

/**
 * Leaves a database as the release did: at its last migration, with its rows. None of the code
 * of `restore` is used, since that goes on to migrate.
 */
export async function fillDatabase(env: Record<string, string | undefined>, backup: string) {
  const lines = backup.trim().split('\n');
  const entries = lines.map((line) => JSON.parse(line));
  const all = (kind: string) => entries.filter((entry) => entry.kind === kind);
  const connection = (await tryConnect(env))!;
  try {
    await underMigrationLock(connection.pool, async (client) => {
      await applyMigrations(client, all('migrations')[0].names);
      // Switches off foreign keys and triggers: the rows come by table, derived ones included.
      await client.query('SET LOCAL session_replication_role = replica');
      for (const { table, columns, rows } of all('rows')) {
        const names = columns.map((name: string) => `"${name}"`).join();
        const values = columns.map((_: string, index: number) => `$${index + 1}`).join();
        const insert = `INSERT INTO "${table}" (${names}) OVERRIDING SYSTEM VALUE VALUES (${values})`;
        for (const row of rows) await client.query(insert, row);
      }
      for (const { name, value } of all('sequence')) {
        await client.query('SELECT setval($1, $2)', [`"${name}"`, value]);
      }
    });
  } finally {
    await connection.close();
  }
}
