// Kept light: the embedded database starts first, and the rest is loaded while it does.
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { FixpointError, messageOf } from '@/server/domain/errors';
import { dataFolder, type Environment } from '@/server/platform/environment';
import { tryLock } from '@/server/platform/folder-lock';
import { createLogger } from '@/server/platform/logger';
import { connectEmbedded, type Opening } from '@/server/store/database/connect-embedded';
import { surviveLostConnections, type Connection } from '@/server/store/database/connection';
import type { App } from './app';

export function prepareHome(env: Environment): string {
  const home = dataFolder(env);
  try {
    mkdirSync(home, { recursive: true, mode: 0o700 });
    return home;
  } catch (cause) {
    throw new FixpointError(
      'bad_input',
      `Cannot use ${home} as the data folder (${messageOf(cause)}). Set FIXPOINT_HOME to a folder you can write to.`,
      { cause },
    );
  }
}

async function tryConnectEmbedded(home: string, opening: Opening): Promise<Connection | null> {
  const lock = tryLock(join(home, 'lock'));
  if (!lock) return null;
  try {
    const connection = await connectEmbedded(join(home, 'database'), opening);
    return { ...connection, close: () => connection.close().finally(() => lock.release()) };
  } catch (error) {
    lock.release();
    throw error;
  }
}

/** The database as it is, unmigrated. Null while another process has the embedded one open. */
export async function tryConnect(
  env: Environment,
  opening: Opening = {},
): Promise<Connection | null> {
  const home = prepareHome(env);
  const connection = env.DATABASE_URL
    ? await (await import('@/server/store/database/connect-server')).connectServer(env.DATABASE_URL)
    : await tryConnectEmbedded(home, opening);
  if (connection) surviveLostConnections(connection);
  return connection;
}

/** Null while another process has the embedded database open. */
export async function tryOpenApp(
  env: Environment,
  options: { echoLog: boolean },
): Promise<App | null> {
  const log = createLogger(env, { echo: options.echoLog });
  const meanwhile: Opening['meanwhile'] = async (pool) =>
    (await import('@/server/store/database/database')).loadQueryCompiler(pool);
  const [connection, { openApp }] = await Promise.all([
    tryConnect(env, { isReadyMade: true, log, meanwhile }),
    import('./app'),
  ]);
  return connection && openApp(connection, { env, log });
}
