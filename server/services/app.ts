import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { FixpointError, messageOf } from '@/server/domain/errors';
import { dataFolder, type Environment } from '@/server/platform/environment';
import { tryLock } from '@/server/platform/folder-lock';
import { createLogger, type Logger } from '@/server/platform/logger';
import { connectServer } from '@/server/store/database/connect-server';
import { surviveLostConnections, type Connection } from '@/server/store/database/connection';
import { openDatabase, ping, type Database } from '@/server/store/database/database';
import { unpackReadyMade } from '@/server/store/database/ready-made';
import { freeDeliveries } from '@/server/store/deliveries';
import { expireLeases } from '@/server/store/runs/steps';
import { abandonQuestions } from '@/server/store/topics/questions';
import { Background } from './background';
import { stopJob, type Job } from './evaluations/job';
import { stopTryout, type Tryout } from './tryouts/tryout';

/** What every use case works with. */
export interface App {
  db: Database;
  env: Environment;
  home: string;
  log: Logger;
  /** By repository. They live in this process alone, and end when it closes. */
  tryouts: Map<string, Tryout>;
  background: Background;
  /** By repository: the latest work on an evaluation, which also ends when this process closes. */
  evaluations: Map<string, Job>;
  close(): Promise<void>;
}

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

interface Opening {
  /** A new embedded database comes migrated. An older backup could not be restored into it. */
  isReadyMade?: boolean;
  log?: Logger;
}

async function tryConnectEmbedded(
  home: string,
  { isReadyMade, log }: Opening,
): Promise<Connection | null> {
  const lock = tryLock(join(home, 'lock'));
  if (!lock) return null;
  try {
    if (isReadyMade) await unpackReadyMade(join(home, 'database'));
    const { connectEmbedded } = await import('@/server/store/database/connect-embedded');
    const connection = await connectEmbedded(join(home, 'database'), log);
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
    ? await connectServer(env.DATABASE_URL)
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
  const connection = await tryConnect(env, { isReadyMade: true, log });
  if (!connection) return null;
  const db = await openDatabase(connection);
  if (connection.embedded) {
    await expireLeases(db);
    await abandonQuestions(db);
    await freeDeliveries(db);
  }
  const background = new Background();
  const tryouts = new Map<string, Tryout>();
  const evaluations = new Map<string, Job>();
  async function close(): Promise<void> {
    await Promise.all([...tryouts.values()].map(stopTryout));
    await background.stop();
    await Promise.all([...evaluations.values()].map(stopJob));
    await db.close();
  }
  return { db, env, home: dataFolder(env), log, tryouts, background, evaluations, close };
}

export function isHealthy(app: App): Promise<boolean> {
  return ping(app.db);
}

/** What to say instead of an unexpected error, if storage is what failed. */
export function storageProblem(app: App, error: unknown): FixpointError | null {
  const outage = app.db.outage();
  if (outage || !/no space left on device/i.test(messageOf(error))) return outage;
  return new FixpointError(
    'unavailable',
    `The disk of the database, or of ${app.home}, is full. Make room on it, and try again.`,
  );
}
