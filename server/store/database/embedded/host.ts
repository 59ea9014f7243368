// What the embedded database's thread does. start-embedded.ts is the other end.
import { once } from 'node:events';
import { workerData, type MessagePort } from 'node:worker_threads';
import { messageOf } from '@/server/domain/errors';
import { makeDatabase } from './make-database';
import { serveEmbedded } from './serve-embedded';

export interface Order {
  folder: string;
  socket: string;
  /** Where the folder is missing: whether it starts with every migration, or with none. */
  isReadyMade: boolean;
  /** It answers with a `State` at each change. Any message tells it to stop, and then it closes. */
  port: MessagePort;
}

export interface State {
  /** Why it is down. Null while it runs. */
  cause: string | null;
}

export async function host({ port, isReadyMade, ...place }: Order): Promise<void> {
  const report = (cause: string | null): void => port.postMessage({ cause } satisfies State);
  try {
    await makeDatabase(place.folder, isReadyMade);
    const stop = await serveEmbedded(place, report);
    report(null);
    await once(port, 'message');
    await stop();
  } catch (error) {
    report(messageOf(error));
  }
  port.close();
}

if (workerData?.order) {
  await host(workerData.order);
  // This ends only the thread, in which Postgres may have left timers.
  process.exit();
}
