import { mkdtempSync, renameSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { create } from 'tar';
import { connectEmbedded } from '@/server/store/database/connect-embedded';
import { openDatabase } from '@/server/store/database/database';
import { READY_MADE } from '@/server/store/database/embedded/make-database';

const scratch = mkdtempSync(join(tmpdir(), 'fixpoint-'));
const cwd = join(scratch, 'database');
const db = await openDatabase(await connectEmbedded(cwd));
// They are most of the files, and serve only to create further databases.
for (const name of ['template0', 'template1']) {
  await db.pool.query(`ALTER DATABASE ${name} IS_TEMPLATE false`);
  await db.pool.query(`DROP DATABASE ${name}`);
}
// After a clean stop, Postgres needs only the file of its log that holds the last checkpoint.
await db.pool.query('SELECT pg_switch_wal(); CHECKPOINT');
const [last] = await db.sql.$queryRaw<[{ name: string }]>`
  SELECT pg_walfile_name(pg_current_wal_lsn()) AS name`;
await db.close();
const isOldLog = (path: string): boolean =>
  /pg_wal\/[0-9A-F]{24}$/.test(path) && !path.endsWith(last.name);
// Postgres makes its maps of free space and visibility again.
const filter = (path: string): boolean => !isOldLog(path) && !/_(fsm|vm)$/.test(path);
await create({ file: `${READY_MADE}.new`, cwd, gzip: true, portable: true, filter }, ['.']);
renameSync(`${READY_MADE}.new`, READY_MADE);
rmSync(scratch, { recursive: true });
process.exit();
