import { statfs } from 'node:fs/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import { PGLiteSocketServer } from '@electric-sql/pglite-socket';
import { FixpointError, messageOf } from '@/server/domain/errors';
import type { Logger } from '@/server/platform/logger';
import { StoppingPGlite } from './stopping-pglite';

/** Two files of Postgres's log. With less it would soon stop again. */
const ROOM_BYTES = 32 * 2 ** 20;
const FIRST_PAUSE_MS = 1000;
const LONGEST_PAUSE_MS = 60_000;

export interface EmbeddedServer {
  /** Why it is down, while it is. */
  outage(): FixpointError | null;
  close(): Promise<void>;
}

function outageOf(folder: string, cause: string): FixpointError {
  return new FixpointError(
    'unavailable',
    `The embedded database cannot run: ${cause}. What it had stored is safe. ` +
      `Make sure that ${folder} can be written, and that its disk has room.`,
  );
}

async function hasRoom(folder: string): Promise<boolean> {
  const { bavail, bsize } = await statfs(folder);
  return bavail * bsize >= ROOM_BYTES;
}

/** Runs Postgres on a socket. If it aborts, it starts again once its disk has room. */
export async function serveEmbedded(
  { folder, socket }: { folder: string; socket: string },
  log?: Logger,
): Promise<EmbeddedServer> {
  const closing = new AbortController();
  let outage: FixpointError | null = null;
  let stop: (() => Promise<void>) | null = null;
  let restarting = Promise.resolve();

  async function start(): Promise<void> {
    const db = new StoppingPGlite(folder);
    await db.open();
    // The spare slots let a new connection open while a broken one is still closing.
    const server = new PGLiteSocketServer({ db, path: socket, maxConnections: 3 });
    await server.start();
    stop = async () => {
      stop = null;
      await server.stop();
      await db.close();
    };
    db.onAbort = (cause) => {
      outage = outageOf(folder, cause);
      log?.error(outage.message);
      restarting = restart().catch(() => {});
    };
  }

  async function restart(): Promise<void> {
    // Postgres is still on the stack.
    await sleep(0);
    await stop?.();
    for (let pause = FIRST_PAUSE_MS; outage;) {
      await sleep(pause, undefined, { signal: closing.signal });
      try {
        if (!(await hasRoom(folder))) continue;
        await start();
        outage = null;
        log?.info('the embedded database runs again');
      } catch (error) {
        outage = outageOf(folder, messageOf(error));
        log?.error(outage.message);
        pause = Math.min(pause * 4, LONGEST_PAUSE_MS);
      }
    }
  }

  await start().catch((error: unknown) => {
    throw outageOf(folder, messageOf(error));
  });
  return {
    outage: () => outage,
    async close() {
      closing.abort();
      await restarting;
      await stop?.();
    },
  };
}
