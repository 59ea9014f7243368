import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setFlagsFromString } from 'node:v8';
import { PGlite } from '@electric-sql/pglite';
import { PGLiteSocketServer } from '@electric-sql/pglite-socket';
import pg from 'pg';
import type { Connection } from './connection';
import { makeUnlessThere } from './ready-made';

// PGlite's defaults switch fsync off, which would lose committed work in a power cut.
const startParams = PGlite.defaultStartParams.filter((parameter) => parameter !== '-F');

/** The caller must hold the data folder's lock: two processes would corrupt the database. */
export async function connectEmbedded(folder: string): Promise<Connection> {
  // V8 would optimise code that Postgres runs only as it starts, which doubles a short command's cost.
  setFlagsFromString('--wasm-tiering-budget=100000000');
  await makeUnlessThere(folder, async (draft) => (await PGlite.create(draft)).close());
  const db = await PGlite.create(folder, { startParams });

  // Not in the data folder, whose path may be too long for a socket.
  const host = await mkdtemp(join(tmpdir(), 'fixpoint-db-'));
  // The spare slots let a new connection open while a broken one is still closing.
  const server = new PGLiteSocketServer({
    db,
    path: join(host, '.s.PGSQL.5432'),
    maxConnections: 3,
  });
  await server.start();

  // The socket server mixes up concurrent connections, so the pool has exactly one.
  const pool = new pg.Pool({
    host,
    port: 5432,
    user: 'postgres',
    database: 'postgres',
    ssl: false,
    max: 1,
    idleTimeoutMillis: 0,
  });

  async function close(): Promise<void> {
    await pool.end();
    await server.stop();
    await db.close();
    await rm(host, { recursive: true, force: true });
  }
  return { pool, embedded: true, close };
}
