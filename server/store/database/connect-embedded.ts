import { mkdtempSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type pg from 'pg';
import type { Logger } from '@/server/platform/logger';
import { listenOn } from './changes';
import type { Connection } from './connection';
import { startEmbedded } from './embedded/start-embedded';

/** Longer than a large transaction computes between two queries, or health would queue behind it. */
const JUST_NOW_MS = 10_000;

export interface Opening {
  /** A new embedded database comes migrated. An older backup could not be restored into it. */
  isReadyMade?: boolean;
  log?: Logger;
  /** Runs while the embedded database starts, so the pool cannot answer yet. */
  meanwhile?: (pool: pg.Pool) => Promise<void>;
}

async function poolOn(host: string, meanwhile: Opening['meanwhile']): Promise<pg.Pool> {
  const { Pool } = await import('pg');
  // The socket server mixes up concurrent connections, so the pool has exactly one.
  const pool = new Pool({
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
  await meanwhile?.(pool);
  return pool;
}

/** The caller must hold the data folder's lock: two processes would corrupt the database. */
export async function connectEmbedded(
  folder: string,
  { isReadyMade = false, log, meanwhile }: Opening = {},
): Promise<Connection> {
  // Not in the data folder, whose path may be too long for a socket.
  const host = mkdtempSync(join(tmpdir(), 'fixpoint-db-'));
  const [server, pool] = await Promise.all([
    startEmbedded({ folder, socket: join(host, '.s.PGSQL.5432'), isReadyMade }, log),
    poolOn(host, meanwhile),
  ]);

  let answeredAt = -Infinity;
  pool.on('connect', (client) => client.on('drain', () => (answeredAt = performance.now())));
  const isAnswering = (): boolean =>
    performance.now() - answeredAt < JUST_NOW_MS && !server.outage();

  async function close(): Promise<void> {
    await pool.end();
    await server.close();
    await rm(host, { recursive: true, force: true });
  }
  return { pool, embedded: true, outage: () => server.outage(), isAnswering, close };
}
