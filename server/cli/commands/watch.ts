import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { resolve } from 'node:path';
import { EXIT } from '@/server/cli/exit-status';
import { interruption } from '@/server/cli/interruption';
import { readConfigFile } from '@/server/cli/input/read-user-file';
import { dryRunConfig, dryRunListener } from '@/server/cli/watch/dry-run';
import { readStream } from '@/server/cli/watch/read-stream';
import type { WatchOrder } from '@/server/cli/watch/watched-run';
import { Watcher } from '@/server/cli/watch/watcher';
import { FixpointError, messageOf } from '@/server/domain/errors';
import { locateRepository } from '@/server/git/checkouts/locate-repository';
import { findCheckout } from '@/server/git/ranges/agent-checkout';
import { startNow } from '@/server/git/ranges/work-start';

export interface WatchOptions {
  repo?: string;
  config?: string;
  task?: string;
  json?: boolean;
  dryRun?: boolean;
}

/** A process that the agent left behind may hold its output open for ever. */
const DRAIN_MS = 5000;
const INTERRUPTED = 'it was interrupted';

async function readOrder(options: WatchOptions): Promise<WatchOrder> {
  return {
    repo: options.repo && (await locateRepository(options.repo)).checkout,
    config: options.config ? await readConfigFile(options.config) : undefined,
    intent: options.task,
    json: options.json ?? false,
  };
}

export async function watch(options: WatchOptions): Promise<number> {
  if (process.stdin.isTTY) {
    throw new FixpointError(
      'bad_input',
      'Pipe an agent into this: claude -p "…" --output-format stream-json --verbose | fixpoint watch',
    );
  }
  const order = await readOrder(options);
  const stop = interruption();
  if (options.dryRun) {
    const config = await dryRunConfig(order.repo ?? findCheckout('.'), order.config ?? {});
    await readStream(process.stdin, dryRunListener(config, order.json), stop);
    return EXIT.complete;
  }
  const watcher = new Watcher(order);
  await readStream(process.stdin, watcher, stop);
  return watcher.close(stop.aborted ? INTERRUPTED : null);
}

export async function run(
  [program = '', ...args]: string[],
  options: WatchOptions,
): Promise<number> {
  const cwd = resolve(options.repo ?? '.');
  const order = await readOrder({ ...options, repo: cwd });
  const watcher = new Watcher({ ...order, start: await startNow(order.repo ?? cwd) });

  const agent = spawn(program, args, { cwd, stdio: ['inherit', 'pipe', 'inherit'] });
  await once(agent, 'spawn').catch((cause: unknown) => {
    const message = `Cannot start ${program} (${messageOf(cause)}). Check that it is on PATH.`;
    throw new FixpointError('bad_input', message, { cause });
  });
  interruption().addEventListener('abort', () => agent.kill());
  const gone = new AbortController();
  const exited = once(agent, 'exit').finally(() => setTimeout(() => gone.abort(), DRAIN_MS));
  await readStream(agent.stdout, watcher, gone.signal);
  const [status, signal] = (await exited) as [number | null, string | null];
  return watcher.close(status === 0 ? null : `it ended with ${signal ?? `status ${status}`}`);
}
