import { execFileSync } from 'node:child_process';
import pg from 'pg';
import { count } from '@/server/domain/words';
import { packagePath } from '@/server/platform/package-root';
import {
  applyMigrations,
  knownMigrations,
  migrate,
  underMigrationLock,
} from '@/server/store/database/migrate';
import { load, REVIEWS, ROWS } from './large-data/seed';
import { milliseconds, type Figure } from './support/figures';
import { startPostgres } from './support/postgres';

const FIRST_RELEASE = { commit: 'aa15df8', lastMigration: '0004_history_indexes' };

/** Migrates the large data from the first release's tables, filled by that release's own script. */
export async function upgrade(): Promise<Figure[]> {
  const rows = execFileSync('git', ['show', `${FIRST_RELEASE.commit}:${ROWS}`], {
    cwd: packagePath(),
    encoding: 'utf8',
  });
  const released = (await knownMigrations()).filter((name) => name <= FIRST_RELEASE.lastMigration);
  const postgres = await startPostgres();
  const pool = new pg.Pool({ connectionString: postgres.url });
  try {
    await underMigrationLock(pool, (client) => applyMigrations(client, released));
    await pool.query(
      `INSERT INTO "Repository" (id, name, path, "gitDir") VALUES ('large', 'large', '/large', '/large/.git')`,
    );
    await load(postgres.url, rows, 'large', { reviews: REVIEWS, waiting: 50 });
    const value = (await milliseconds(() => migrate(pool))) / 1000;
    return [{ what: `Upgrade of ${count(REVIEWS, 'review')}`, value, unit: 's' }];
  } finally {
    await pool.end();
    await postgres.stop();
  }
}
