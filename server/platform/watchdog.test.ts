import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { tempFolder } from '@/testing/temp-folder';

it('ends a process whose main thread is stuck, and logs why', () => {
  const logFile = join(tempFolder(), 'log');
  const script = `
    import { startWatchdog } from ${JSON.stringify(join(import.meta.dirname, 'watchdog.ts'))};
    startWatchdog(${JSON.stringify({ seconds: 1, logFile, entry: { msg: 'hung' } })});
    setTimeout(() => { for (;;); });`;
  const args = ['--import', 'tsx', '--input-type=module', '--eval', script];
  const { signal } = spawnSync(process.execPath, args, { timeout: 60_000 });

  expect(signal).toBe('SIGKILL');
  expect(JSON.parse(readFileSync(logFile, 'utf8'))).toMatchObject({ level: 'fatal', msg: 'hung' });
});
