import { setTimeout as sleep } from 'node:timers/promises';
import { FixpointError, messageOf } from '@/server/domain/errors';
import { ping, type Database } from './database';

const PATIENCE_MS = 60_000;
const PAUSE_MS = 250;

// Prisma, its adapter and pg each word this differently, and only some give a code.
const CONNECTION_LOSS =
  /ECONNRE|EPIPE|\.s\.PGSQL|57P0[123]|25P03|terminating connection|connection terminated|connection error|closed the connection|reach database server|database system is/i;

export function isConnectionLoss(error: unknown): boolean {
  if (error instanceof FixpointError) return false;
  const { code = '' } = Object(error) as { code?: string };
  return CONNECTION_LOSS.test(`${code} ${messageOf(error)}`);
}

/** Repeats a repeatable operation once the database is back, so that finished work is kept. */
export async function outlastRestart<T>(db: Database, operation: () => Promise<T>): Promise<T> {
  const deadline = Date.now() + PATIENCE_MS;
  for (;;) {
    try {
      return await operation();
    } catch (error) {
      // That one waits for a person, and meanwhile SIGTERM must be obeyed.
      const outage = db.outage();
      if (outage) throw outage;
      const isOutage = isConnectionLoss(error) || !(await ping(db));
      if (!isOutage || Date.now() > deadline) throw error;
      await sleep(PAUSE_MS);
    }
  }
}
