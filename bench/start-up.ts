import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Environment } from '@/server/platform/environment';
import { packagePath } from '@/server/platform/package-root';
import { tempFolder } from '@/testing/temp-folder';
import { percentile, samples, type Figure } from './support/figures';
import { startPostgres } from './support/postgres';
import { withServer } from './support/server';

const SETTLE_MS = 20_000;

async function secondsToReady(home: string): Promise<number> {
  const started = performance.now();
  const npm = spawn('npm', ['start'], {
    cwd: packagePath(),
    env: { ...process.env, FIXPOINT_HOME: home, PORT: '0' },
    stdio: ['ignore', 'pipe', 'ignore'],
    detached: true,
  });
  const closed = once(npm, 'close');
  for await (const line of createInterface({ input: npm.stdout })) {
    if (line.includes('is ready at')) break;
  }
  const seconds = (performance.now() - started) / 1000;
  npm.stdout.resume();
  if (npm.pid) process.kill(-npm.pid, 'SIGTERM');
  await closed;
  return seconds;
}

function idleMegabytes(env: Environment): Promise<number> {
  return withServer({ env }, async ({ url, child }) => {
    await (await fetch(url)).text();
    await sleep(SETTLE_MS);
    const rows = execFileSync('ps', ['-A', '-o', 'rss=,pid=,ppid='], { encoding: 'utf8' })
      .split('\n')
      .map((line) => line.trim().split(/\s+/).map(Number));
    const family = rows.filter(([, pid, parent]) => pid === child.pid || parent === child.pid);
    return family.reduce((sum, [kilobytes = 0]) => sum + kilobytes, 0) / 1024;
  });
}

export async function startUp(): Promise<Figure[]> {
  const home = tempFolder();
  const starts = (await samples(4, () => secondsToReady(home))).slice(1);
  const postgres = await startPostgres();
  const [embedded, onServer] = await Promise.all([
    idleMegabytes({}),
    idleMegabytes({ DATABASE_URL: postgres.url }),
  ]).finally(() => postgres.stop());
  return [
    { what: 'Second `npm start` to ready', value: percentile(starts, 0.5), unit: 's', atMost: 3 },
    { what: 'Idle memory, embedded database', value: embedded, unit: 'MB', atMost: 700 },
    { what: 'Idle memory, on Postgres', value: onServer, unit: 'MB', atMost: 300 },
  ];
}
