import { once } from 'node:events';
import { startLauncher } from '@/server/platform/launcher/launcher';
import { logFile } from '@/server/platform/log-file';
import { startWatchdog } from '@/server/platform/watchdog';
import { startRunner, type RunnerOptions } from '@/server/runner/start-runner';
import type { App } from '@/server/services/app';
import { keepSending } from '@/server/services/deliveries/send-deliveries';
import { interruption } from './interruption';

const GRACE_MS = 5000;
const HUNG_SECONDS = 60;

/** Works through the queue until a signal comes. Steps that outlast the grace go back to it. */
export async function runUntilStopped(
  app: App,
  options: RunnerOptions,
  onReady: () => void,
): Promise<void> {
  const stopped = once(interruption(), 'abort');
  const stopLauncher = startLauncher();
  const stopWatchdog = startWatchdog({
    seconds: HUNG_SECONDS,
    logFile: logFile(app.env),
    entry: {
      pid: process.pid,
      msg: `the process has hung for ${HUNG_SECONDS} seconds, and ends itself`,
    },
  });
  const runner = startRunner(app, options);
  // A worker may lack the forges' tokens, and may have no server to send its webhook messages.
  const outbox = options.role === 'server' ? {} : ({ kind: 'webhook' } as const);
  const closing = new AbortController();
  const sending = keepSending(app, outbox, closing.signal);
  onReady();
  await stopped;
  app.log.info('stopping');
  await runner.stop(GRACE_MS);
  closing.abort();
  await sending;
  await stopLauncher();
  stopWatchdog();
}
