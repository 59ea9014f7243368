import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { BoundedOutput } from './bounded-output';
import type { Environment } from './environment';
import { killStrays, newMark, killGroup, killTree } from './kill-processes';
import { watchLimits, type Limits } from './process-limits';
import { startOf } from './process-facts';

export interface ProcessOptions {
  cwd: string;
  env: Environment;
  timeoutSeconds: number;
  /** Ends the process tree; the call then rejects with the signal's reason. */
  signal: AbortSignal;
  input?: string;
  onStdout?: (text: string) => void;
  /** Standard output and error together, as they come. */
  onOutput?: (text: string) => void;
  /** Ends the process tree once it has written more characters than this. */
  mostOutput?: number;
  /** Ends the process tree once it passes one of these. */
  limits?: Limits;
}

export interface ProcessResult {
  /** Null when a signal or the timeout ended it. */
  exitCode: number | null;
  timedOut: boolean;
  /** It was ended for passing `mostOutput`. */
  flooded?: true;
  /** It was ended for passing this one of `limits`. */
  exceeded?: keyof Limits;
  /** Standard output and error together, bounded. */
  output: string;
}

export const OUTPUT_LIMIT = 16_000;
const DRAIN_MS = 500;

// Descriptor 3 is a pipe from us. It closes even if we are killed, and the group then ends too.
const WATCHDOG = '( (read _ <&3; kill -s KILL 0) >/dev/null 2>&1 & ); exec "$@" 3<&-';

/** Runs a command that we do not trust to stop, in a process group of its own. */
export async function runProcess(argv: string[], options: ProcessOptions): Promise<ProcessResult> {
  const { cwd, signal } = options;
  signal.throwIfAborted();
  const mark = newMark();
  const child = spawn('/bin/sh', ['-c', WATCHDOG, 'fixpoint', ...argv], {
    cwd,
    env: { ...(options.env as NodeJS.ProcessEnv), ...mark },
    detached: true,
    stdio: ['pipe', 'pipe', 'pipe', 'pipe'],
  });
  const started = startOf(child.pid);

  const stop = (): void => {
    if (child.pid) killTree(child.pid);
  };
  const output = new BoundedOutput(OUTPUT_LIMIT);
  let room = options.mostOutput ?? Infinity;
  const keep = (text: string): void => {
    if (room >= 0 && text.length > room) stop();
    room -= text.length;
    output.append(text);
    options.onOutput?.(text);
  };
  child.stdout.setEncoding('utf8').on('data', (text: string) => {
    keep(text);
    options.onStdout?.(text);
  });
  child.stderr.setEncoding('utf8').on('data', keep);
  // A command need not read its input.
  child.stdin.on('error', () => {}).end(options.input);

  let timedOut = false;
  const timer = setTimeout(() => {
    timedOut = true;
    stop();
  }, options.timeoutSeconds * 1000);
  let exceeded: keyof Limits | undefined;
  const unwatch = watchLimits(child.pid, options.limits, (limit) => {
    exceeded = limit;
    // Listing the tree first would give a runaway time to grow.
    if (child.pid) killGroup(child.pid);
  });
  signal.addEventListener('abort', stop);
  const closed = new Promise((resolve) => child.once('close', resolve));

  try {
    const [exitCode] = (await once(child, 'exit')) as [number | null];
    if (child.pid) killGroup(child.pid);
    killStrays(mark, started);
    // A process that left the group may hold the pipes open for ever.
    await Promise.race([closed, sleep(DRAIN_MS, undefined, { ref: false })]);
    signal.throwIfAborted();
    const why = { ...(room < 0 && { flooded: true as const }), ...(exceeded && { exceeded }) };
    return { exitCode, timedOut, output: output.toString(), ...why };
  } finally {
    clearTimeout(timer);
    unwatch();
    signal.removeEventListener('abort', stop);
    for (const stream of child.stdio) stream?.destroy();
  }
}
