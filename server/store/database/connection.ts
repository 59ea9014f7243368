import type pg from 'pg';
import type { FixpointError } from '@/server/domain/errors';

export interface Connection {
  pool: pg.Pool;
  /** The embedded database has one connection and one process. */
  embedded: boolean;
  /** Why the embedded database is down, while it is. */
  outage?(): FixpointError | null;
  /** Whether the embedded database has just answered somebody. */
  isAnswering?(): boolean;
  close(): Promise<void>;
}

/** A lost connection fails the query that uses it. Unheard, its event would end the process. */
export function surviveLostConnections({ pool }: Connection): void {
  pool
    .on('error', () => {})
    .on('acquire', (client) => {
      if (client.listenerCount('error') < 2) client.on('error', () => {});
    });
}
