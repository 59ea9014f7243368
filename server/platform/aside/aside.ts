import { fork } from 'node:child_process';
import { basename } from 'node:path';
import pLimit from 'p-limit';
import { FixpointError } from '@/server/domain/errors';
import { FROM_SOURCE, packagePath } from '@/server/platform/package-root';
import type { AsideReply, AsideRequest } from './messages';

/** Less is parsed in about the time that a process takes to start. */
const WORTH_A_PROCESS_BYTES = 1e6;

/** Each process may take several times its input in memory. */
const inTurn = pLimit(2);

/** The jobs of the modules that this process has loaded. */
export const JOBS = new Map<string, (input: never) => object | Promise<object>>();

/** scripts/bundle-server.js gives each `*.aside.ts` a bundle of its own. */
function scriptOf(source: string): string {
  return packagePath(FROM_SOURCE ? source : `dist/${basename(source, '.ts')}.js`);
}

function died(cause: string): FixpointError {
  return new FixpointError(
    'unavailable',
    `The process that reads large files ended with ${cause}, as when memory runs out. ` +
      'Give a smaller file, or give Fixpoint more memory.',
  );
}

function inProcess(source: string, input: unknown, signal?: AbortSignal): Promise<object> {
  signal?.throwIfAborted();
  const child = fork(scriptOf('server/platform/aside/host.aside.ts'), {
    cwd: packagePath(),
    execArgv: FROM_SOURCE ? ['--import', 'tsx'] : [],
    env: { PATH: process.env.PATH } as unknown as NodeJS.ProcessEnv,
    serialization: 'advanced',
    stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
    signal,
    killSignal: 'SIGKILL',
  });
  const lists: Record<string, unknown[]> = {};
  return new Promise<object>((resolve, reject) => {
    child.on('message', (reply: AsideReply) => {
      if ('list' in reply) (lists[reply.list] ??= []).push(...reply.items);
      else if ('rest' in reply) resolve({ ...reply.rest, ...lists });
      else {
        const { kind, message } = reply.error;
        reject(kind ? new FixpointError(kind, message) : new Error(message));
      }
    });
    child.on('error', reject);
    child.on('exit', (status, killedBy) => reject(died(killedBy ?? `status ${status}`)));
    // If sending fails the process has died, which its exit reports.
    child.send({ script: scriptOf(source), source, input } satisfies AsideRequest, () => {});
  }).finally(() => child.kill('SIGKILL'));
}

/**
 * Makes `job` run in a process of its own when its input is large, so that it can neither hold up
 * requests nor take the server's memory. Input and answer must be plain data. `source` is the
 * calling module's own path, which ends in `.aside.ts`.
 */
export function aside<Input, Answer extends object>(
  source: `server/${string}.aside.ts`,
  job: (input: Input) => Answer | Promise<Answer>,
): (input: Input, options: { bytes: number; signal?: AbortSignal }) => Promise<Answer> {
  JOBS.set(source, job);
  return async (input, { bytes, signal }) => {
    if (bytes < WORTH_A_PROCESS_BYTES) return job(input);
    return inTurn(() => inProcess(source, input, signal)) as Promise<Answer>;
  };
}
