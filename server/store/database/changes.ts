import { EventEmitter } from 'node:events';
import type pg from 'pg';
import type { Prisma } from '@/server/store/generated/client';
import type { Connection } from './connection';

const CHANNEL = 'fixpoint';
const RECONNECT_MS = 500;

export interface RunChange {
  /** Empty for a change that belongs to no run. */
  runId: string;
  /** `activity` is a log line or a span; `state` is anything that lists and inboxes show. */
  kind: 'state' | 'activity' | 'delivery';
}

/** Hints that a run changed, from any process. One may be lost, so listeners also poll. */
export interface Changes {
  subscribe(listener: (change: RunChange) => void): () => void;
  close(): void;
}

/** Delivered when the transaction commits. */
export async function announceChanges(
  sql: Prisma.TransactionClient,
  changes: RunChange[],
): Promise<void> {
  const payloads = changes.map((change) => JSON.stringify(change));
  await sql.$executeRaw`SELECT pg_notify(${CHANNEL}, payload) FROM unnest(${payloads}::text[]) payload`;
}

type Relay = (client: pg.PoolClient) => void;

export function listenOn(client: pg.ClientBase): Promise<unknown> {
  return client.query(`LISTEN ${CHANNEL}`);
}

/** The embedded database's only connection listens as it works, from the moment that it opens. */
async function listenOnEvery(pool: pg.Pool, relay: Relay): Promise<() => void> {
  const client = await pool.connect();
  relay(client);
  client.release();
  pool.on('connect', relay);
  return () => pool.off('connect', relay);
}

/** Keeps one of a server's connections for listening, and replaces it when it is lost. */
async function listenOnOne(pool: pg.Pool, relay: Relay): Promise<() => void> {
  let closed = false;
  let held: pg.PoolClient | null = null;

  function letGo(): void {
    held?.off('end', connectLater).release(true);
    held = null;
  }

  function connectLater(): void {
    letGo();
    setTimeout(() => {
      if (!closed) connect().catch(connectLater);
    }, RECONNECT_MS).unref();
  }

  async function connect(): Promise<void> {
    held = await pool.connect();
    relay(held);
    await listenOn(held);
    held?.once('end', connectLater);
    if (closed) letGo();
  }

  await connect();
  return () => {
    closed = true;
    letGo();
  };
}

export async function listenForChanges({ pool, embedded }: Connection): Promise<Changes> {
  const emitter = new EventEmitter().setMaxListeners(0);
  const close = await (embedded ? listenOnEvery : listenOnOne)(pool, (client) => {
    client.on('notification', ({ payload = '{}' }) => emitter.emit('change', JSON.parse(payload)));
  });
  return {
    subscribe(listener) {
      emitter.on('change', listener);
      return () => emitter.off('change', listener);
    },
    close,
  };
}
