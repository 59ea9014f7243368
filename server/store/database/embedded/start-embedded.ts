import { once } from 'node:events';
import { MessageChannel, receiveMessageOnPort, Worker } from 'node:worker_threads';
import { FixpointError } from '@/server/domain/errors';
import type { Logger } from '@/server/platform/logger';
import { FROM_SOURCE, packagePath } from '@/server/platform/package-root';
import type { Order, State } from './host';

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

/** A thread cannot load TypeScript, so from source the database shares this one. */
async function startHost(order: Order): Promise<void> {
  if (FROM_SOURCE) return (await import('./host')).host(order);
  const options = { workerData: { order }, transferList: [order.port] };
  await once(new Worker(packagePath('dist/embedded.js'), options), 'exit');
}

/** Runs Postgres on a thread of its own, so that it starts and works beside everything else. */
export async function startEmbedded(
  order: Omit<Order, 'port'>,
  log?: Logger,
): Promise<EmbeddedServer> {
  const { port1: port, port2 } = new MessageChannel();
  // Nothing can go on if the thread itself dies, so that rejection is left to end the process.
  const ended = startHost({ ...order, port: port2 });
  const { cause } = await new Promise<State>((resolve) => port.once('message', resolve));
  if (cause !== null) throw outageOf(order.folder, cause);

  let outage: FixpointError | null = null;
  function hear(state: State): void {
    outage = state.cause === null ? null : outageOf(order.folder, state.cause);
    if (outage) log?.error(outage.message);
    else log?.info('the embedded database runs again');
  }
  port.on('message', hear);
  return {
    outage() {
      // The query that met the fault may fail before the event about it has its turn.
      for (let waiting; (waiting = receiveMessageOnPort(port));) hear(waiting.message);
      return outage;
    },
    async close() {
      port.postMessage('stop');
      await ended;
    },
  };
}
