import pg from 'pg';
import { FixpointError, messageOf } from '@/server/domain/errors';
import { LEASE_SECONDS } from '@/server/store/runs/steps';
import type { Connection } from './connection';

const REMEDY = 'Correct DATABASE_URL, or unset it to use the embedded database.';

export async function connectServer(url: string): Promise<Connection> {
  if (!/^postgres(ql)?:\/\//.test(url)) {
    throw new FixpointError(
      'bad_input',
      `DATABASE_URL must look like postgresql://user:password@host:5432/name. ${REMEDY}`,
    );
  }
  const pool = new pg.Pool({
    connectionString: url,
    max: 10,
    connectionTimeoutMillis: 30_000,
    keepAlive: true,
    // A worker that freezes inside a transaction would otherwise keep its run locked for good.
    idle_in_transaction_session_timeout: LEASE_SECONDS * 1000,
  });
  try {
    await pool.query('SELECT 1');
  } catch (cause) {
    await pool.end();
    const where = URL.canParse(url) ? ` at ${new URL(url).host}` : '';
    throw new FixpointError(
      'unavailable',
      `Cannot reach the database${where}: ${messageOf(cause)}. Start the server. ${REMEDY}`,
      { cause },
    );
  }
  return { pool, embedded: false, close: () => pool.end() };
}
