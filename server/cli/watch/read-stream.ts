import { addAbortSignal, type Readable } from 'node:stream';
import { StreamMonitor, type WorkListener } from '@/server/formats/claude-code/stream-monitor';

/** Reads an agent's stream to its end, or until `stop`. The listener never holds the agent up. */
export async function readStream(
  stream: Readable,
  listener: WorkListener,
  stop: AbortSignal,
): Promise<void> {
  const monitor = new StreamMonitor(listener);
  try {
    for await (const chunk of addAbortSignal(stop, stream.setEncoding('utf8'))) monitor.push(chunk);
  } catch (error) {
    if (!stop.aborted) listener.said('monitor', `The stream broke off: ${String(error)}`);
  }
  monitor.end();
}
