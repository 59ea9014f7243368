import { PrismaPg } from '@prisma/adapter-pg';
import type pg from 'pg';
import type { FixpointError } from '@/server/domain/errors';
import type { Logger } from '@/server/platform/logger';
import { PrismaClient, type Prisma } from '@/server/store/generated/client';
import { listenForChanges, type Changes } from './changes';
import type { Connection } from './connection';
import { migrate, underMigrationLock } from './migrate';
import { openQueue, type Queue } from './queue';
import { storable } from './storable';

/** The database, or one transaction on it. */
export interface Store {
  sql: Prisma.TransactionClient;
  queue: Queue;
}

export interface Database extends Store {
  embedded: boolean;
  changes: Changes;
  /** For a backup, which reads by the catalogue and may outlast any transaction of Prisma's. */
  pool: pg.Pool;
  /**
   * `work` must use only `tx`, and must not wait on git or a model: the embedded database has one
   * connection, so a query on the outer client would deadlock and a slow call would stall everyone.
   */
  transaction<T>(work: (tx: Store) => Promise<T>): Promise<T>;
  /** Why the embedded database is down, while it is. */
  outage(): FixpointError | null;
  /** It does not queue behind a transaction that is getting its answers from the embedded database. */
  isAlive(): Promise<boolean>;
  close(): Promise<void>;
}

const TRANSACTION_LIMITS = { maxWait: 60_000, timeout: 120_000 };

const clients = new WeakMap<pg.Pool, PrismaClient>();

function clientOn(pool: pg.Pool): PrismaClient {
  const client =
    clients.get(pool) ?? new PrismaClient({ adapter: new PrismaPg(pool), errorFormat: 'minimal' });
  clients.set(pool, client);
  return client;
}

/** Prisma's first query would take a fifth of a second to do this. It does not use the pool yet. */
export function loadQueryCompiler(pool: pg.Pool): Promise<void> {
  return clientOn(pool).$connect();
}

/** Migrates the database and takes charge of the connection. */
export async function openDatabase(connection: Connection, log?: Logger): Promise<Database> {
  const { pool } = connection;
  try {
    await migrate(pool, log);
    // Two processes that create one pg-boss queue at the same moment would deadlock.
    const queue = connection.embedded
      ? await openQueue(pool)
      : await underMigrationLock(pool, () => openQueue(pool));
    const changes = await listenForChanges(connection);
    const prisma = clientOn(pool).$extends({
      query: { $allOperations: ({ args, query }) => query(storable(args)) },
    }) as unknown as PrismaClient;
    return {
      sql: prisma,
      queue,
      embedded: connection.embedded,
      changes,
      pool,
      transaction: (work) => prisma.$transaction((sql) => work({ sql, queue }), TRANSACTION_LIMITS),
      outage: () => connection.outage?.() ?? null,
      isAlive: async () => connection.isAnswering?.() || ping({ sql: prisma, queue }),
      async close() {
        changes.close();
        await queue.close();
        await prisma.$disconnect();
        await connection.close();
      },
    };
  } catch (error) {
    await connection.close();
    throw error;
  }
}

export function ping(store: Store): Promise<boolean> {
  return store.sql.$queryRaw`SELECT 1`.then(
    () => true,
    () => false,
  );
}

export async function describeDatabase(store: Store): Promise<{ version: string; size: string }> {
  const [row] = await store.sql.$queryRaw<[{ version: string; size: string }]>`
    SELECT split_part(current_setting('server_version'), ' ', 1) AS version,
      pg_size_pretty(pg_database_size(current_database())) AS size`;
  return row;
}
