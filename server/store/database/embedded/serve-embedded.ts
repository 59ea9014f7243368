import { statfs } from 'node:fs/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import { PGLiteSocketServer } from '@electric-sql/pglite-socket';
import { messageOf } from '@/server/domain/errors';
import { StoppingPGlite } from './stopping-pglite';

/** Two files of Postgres's log, at their largest. With less it would soon stop again. */
const ROOM_BYTES = 32 * 2 ** 20;
const FIRST_PAUSE_MS = 1000;
const LONGEST_PAUSE_MS = 60_000;

async function hasRoom(folder: string): Promise<boolean> {
  const { bavail, bsize } = await statfs(folder);
  return bavail * bsize >= ROOM_BYTES;
}

/** Runs Postgres on a socket. If it aborts, it starts again once its disk has room. Gives its stop. */
export async function serveEmbedded(
  { folder, socket }: { folder: string; socket: string },
  report: (cause: string | null) => void,
): Promise<() => Promise<void>> {
  const closing = new AbortController();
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
      report(cause);
      restarting = restart().catch(() => {});
    };
  }

  async function restart(): Promise<void> {
    // Postgres is still on the stack.
    await sleep(0);
    await stop?.();
    for (let pause = FIRST_PAUSE_MS; ;) {
      await sleep(pause, undefined, { signal: closing.signal });
      try {
        if (!(await hasRoom(folder))) continue;
        await start();
        return report(null);
      } catch (error) {
        report(messageOf(error));
        pause = Math.min(pause * 4, LONGEST_PAUSE_MS);
      }
    }
  }

  await start();
  return async () => {
    closing.abort();
    await restarting;
    await stop?.();
  };
}
