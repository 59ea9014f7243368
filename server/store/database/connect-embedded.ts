import { existsSync } from 'node:fs';
import { mkdtemp, rename, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setFlagsFromString } from 'node:v8';
import { PGlite } from '@electric-sql/pglite';
import pg from 'pg';
import type { Logger } from '@/server/platform/logger';
import { listenOn } from './changes';
import type { Connection } from './connection';
import { serveEmbedded } from './embedded/serve-embedded';

/** Made aside and then renamed, so that a kill during the first start leaves no half database. */
async function create(folder: string): Promise<void> {
  const draft = `${folder}.new`;
  await rm(draft, { recursive: true, force: true });
  await (await PGlite.create(draft)).close();
  await rename(draft, folder);
}

/** The caller must hold the data folder's lock: two processes would corrupt the database. */
export async function connectEmbedded(folder: string, log?: Logger): Promise<Connection> {
  // V8 would optimise code that Postgres runs only as it starts, which doubles a short command's cost.
  setFlagsFromString('--wasm-tiering-budget=100000000');
  if (!existsSync(folder)) await create(folder);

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
