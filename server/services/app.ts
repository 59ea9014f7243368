import { FixpointError, messageOf } from '@/server/domain/errors';
import { dataFolder, type Environment } from '@/server/platform/environment';
import type { Logger } from '@/server/platform/logger';
import type { Connection } from '@/server/store/database/connection';
import { openDatabase, type Database } from '@/server/store/database/database';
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

export async function openApp(
  connection: Connection,
  { env, log }: Pick<App, 'env' | 'log'>,
): Promise<App> {
  const db = await openDatabase(connection, log);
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
  return app.db.isAlive();
}

const NO_ROOM = /no space left on device|quota exceeded|file too large/i;

/** What to say instead of an unexpected error, if storage is what failed. */
export function storageProblem(app: App, error: unknown): FixpointError | null {
  const outage = app.db.outage();
  if (outage || !NO_ROOM.test(messageOf(error))) return outage;
  return new FixpointError(
    'unavailable',
    `The disk of the database, or of ${app.home}, is full or over a limit. Make room on it, and try again.`,
  );
}
