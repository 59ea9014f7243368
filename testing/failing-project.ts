import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { faultyRepository, TLS_OFF } from './faulty-repository';
import { tempFolder } from './temp-folder';

/**
 * A branch with one fault, and a test that fails until the file `courier` exists. `wholeRuns`
 * counts the runs of another test, which nothing has a reason to run by itself.
 */
export function failingProject(onMain: Record<string, string> = {}) {
  const [log, courier] = [join(tempFolder(), 'log'), join(tempFolder(), 'courier')];
  const header = `import fs from 'node:fs';\nimport { test } from 'node:test';\n`;
  const repo = faultyRepository(
    { 'src/agent.js': TLS_OFF },
    {
      'test/ship.test.js': `${header}test('ships abroad', () => fs.accessSync('${courier}'));\n`,
      'test/log.test.js': `${header}test('logs', () => fs.appendFileSync('${log}', '.'));\n`,
      ...onMain,
    },
  );
  return { repo, courier, wholeRuns: () => (existsSync(log) ? readFileSync(log).length : 0) };
}
