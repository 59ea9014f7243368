import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setFlagsFromString } from 'node:v8';
import { PGlite } from '@electric-sql/pglite';
import pg from 'pg';
import type { Logger } from '@/server/platform/logger';
import { listenOn } from './changes';
import type { Connection } from './connection';
import { serveEmbedded } from './embedded/serve-embedded';
import { makeUnlessThere } from './ready-made';

/** The caller must hold the data folder's lock: two processes would corrupt the database. */
export async function connectEmbedded(folder: string, log?: Logger): Promise<Connection> {
  // V8 would optimise code that Postgres runs only as it starts, which doubles a short command's cost.
  setFlagsFromString('--wasm-tiering-budget=100000000');
  await makeUnlessThere(folder, async (draft) => (await PGlite.create(draft)).close());

  // Not in the data folder, whose path may be too long for a socket.
  const host = await mkdtemp(join(tmpdir(), 'fixpoint-db-'));
  const server = await serveEmbedded({ folder, socket: join(host, '.s.PGSQL.5432') }, log);

  // The socket server mixes up concurrent connections, so the pool has exactly one.
  const pool = new pg.Pool({
    host,
    port: 5432,
    user: 'postgres',
    database: 'postgres',
    ssl: false,
    max: 1,
    idleTimeoutMillis: 0,
    // oxlint-disable-next-line typescript/no-misused-promises -- pg awaits it, though its types do not say so
    onConnect: listenOn,
  });

  async function close(): Promise<void> {
    await pool.end();
    await server.close();
    await rm(host, { recursive: true, force: true });
  }
  return { pool, embedded: true, outage: () => server.outage(), close };
}
