import { RateLimiterPrisma } from 'rate-limiter-flexible';
import { sha256 } from '@/server/platform/hash';
import type { Database, Store } from '@/server/store/database/database';

const ATTEMPTS_LOCK = 72_707_371;

export interface Limit {
  /** Whose guesses count: an account's, an address's, or with both, those that they share. */
  email?: string;
  address?: string;
  most: number;
  seconds: number;
}

interface Counter {
  key: string;
  limiter: RateLimiterPrisma;
}

/** Hashed, since it holds what a visitor sent, which may be too long for an index. */
function accountKey(email: string): string {
  return sha256(email);
}

/** Made for one transaction: a limiter on the outer client would deadlock the embedded database. */
function counterOf(tx: Store, { email, address, most, seconds }: Limit): Counter {
  const limiter = new RateLimiterPrisma({
    storeClient: tx.sql,
    tableName: 'signInAttempts',
    points: most,
    duration: seconds,
    clearExpiredByTimeout: false,
  });
  const parts = [email && accountKey(email), address !== undefined && sha256(`from ${address}`)];
  return { key: parts.filter(Boolean).join(' '), limiter };
}

/** An attempt has several counters, which must move together in every server process. */
function withCounters<T>(
  db: Database,
  limits: Limit[],
  work: (counters: Counter[], tx: Store) => Promise<T>,
): Promise<T> {
  return db.transaction(async (tx) => {
    await tx.sql.$executeRaw`SELECT pg_advisory_xact_lock(${ATTEMPTS_LOCK})`;
    return work(
      limits.map((limit) => counterOf(tx, limit)),
      tx,
    );
  });
}

/** Counts against every limit and gives zero, or against none and gives the seconds to wait. */
export function countAttempt(db: Database, limits: Limit[]): Promise<number> {
  return withCounters(db, limits, async (counters, tx) => {
    const waits: number[] = [];
    for (const { key, limiter } of counters) {
      const tally = await limiter.get(key);
      if (tally?.remainingPoints === 0) waits.push(Math.ceil(tally.msBeforeNext / 1000));
    }
    if (waits.length > 0) return Math.max(1, ...waits);
    await tx.sql.signInAttempts.deleteMany({ where: { expire: { lte: new Date() } } });
    for (const { key, limiter } of counters) await limiter.consume(key);
    return 0;
  });
}

export function uncountAttempt(db: Database, limits: Limit[]): Promise<void> {
  return withCounters(db, limits, async (counters) => {
    for (const { key, limiter } of counters) {
      // If its window has ended meanwhile, a reward would be a spare guess in the next.
      if ((await limiter.get(key))?.consumedPoints) await limiter.reward(key);
    }
  });
}

/** Forgets the guesses at an account, from every address. Each address keeps its own total. */
export async function forgetAttemptsAt(tx: Store, email: string): Promise<void> {
  await tx.sql.signInAttempts.deleteMany({ where: { key: { contains: accountKey(email) } } });
}
