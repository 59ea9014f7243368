import type pg from 'pg';

export interface Connection {
  pool: pg.Pool;
  /** The embedded database has one connection and one process. */
  embedded: boolean;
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
