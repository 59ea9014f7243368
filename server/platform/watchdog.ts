import { Worker } from 'node:worker_threads';

// It counts its own ticks and reads no clock, so a frozen or sleeping process does not look hung.
const WATCH = `
  const { appendFileSync, writeSync } = require('node:fs');
  const { missed, seconds, entry, logFile } = require('node:worker_threads').workerData;
  setInterval(() => {
    if (Atomics.add(missed, 0, 1) < seconds) return;
    const line = JSON.stringify({ level: 'fatal', time: new Date(), ...entry }) + '\\n';
    try {
      writeSync(2, line);
      appendFileSync(logFile, line, { mode: 0o600 });
    } finally {
      process.kill(process.pid, 'SIGKILL');
    }
  }, 1000);`;

/**
 * Until the returned function is called, a main thread that is stuck for `seconds` ends the
 * process, and `entry` is logged. Such a process would answer nobody, not even SIGTERM.
 */
export function startWatchdog(watch: {
  seconds: number;
  logFile: string;
  entry: object;
}): () => void {
  const missed = new Int32Array(new SharedArrayBuffer(Int32Array.BYTES_PER_ELEMENT));
  const watchdog = new Worker(WATCH, {
    eval: true,
    execArgv: [],
    workerData: { ...watch, missed },
  });
  const timer = setInterval(() => Atomics.store(missed, 0, 0), 500);
  return () => {
    clearInterval(timer);
    void watchdog.terminate();
  };
}
