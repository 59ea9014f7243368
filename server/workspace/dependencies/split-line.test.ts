import { spawnSync } from 'node:child_process';
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { tempFolder } from '@/testing/temp-folder';
import { splitLine } from './split-line';

it('finds each command, with its folder and its Python environment', () => {
  const parts = splitLine(
    'cd api && . .venv/bin/activate && A=1 pip install -e ".[test]" && make $X && ls',
  );
  const lead = 'cd api && . .venv/bin/activate && ';
  expect(parts).toEqual([
    {
      line: `${lead}A=1 pip install -e ".[test]"`,
      command: {
        lead: `${lead}export A=1 && `,
        folder: 'api',
        activated: '.venv/bin/activate',
        words: ['pip', 'install', '-e', '.[test]'],
      },
    },
    { line: `${lead}make $X && ls`, command: null },
  ]);
});

it('gives lines that, run in turn, do what the whole line does', () => {
  const cwd = tempFolder();
  mkdirSync(join(cwd, 'a/a'), { recursive: true });
  const sh = (line: string) => spawnSync('/bin/sh', ['-c', line], { cwd, encoding: 'utf8' });
  const command = fc.constantFrom(
    'cd a',
    'cd a/..',
    'pwd',
    'false',
    'X=1 printenv X',
    'export X=2',
    'X=3',
    'printenv X',
    'echo "b && c"',
    'echo $X',
    '(cd a && pwd)',
    'echo d | cat',
  );
  const joint = fc.constantFrom(' && ', ' && ', ' && ', '&&', ' || ', '; ');
  const property = fc.property(
    fc.array(fc.tuple(command, joint), { maxLength: 4 }),
    command,
    (start, last) => {
      const line = start.flat().join('') + last;
      let [stdout, passed] = ['', true];
      for (const part of splitLine(line)) {
        if (!passed) break;
        const result = sh(part.line);
        [stdout, passed] = [stdout + result.stdout, result.status === 0];
      }
      const whole = sh(line);
      expect({ stdout, passed }).toEqual({ stdout: whole.stdout, passed: whole.status === 0 });
    },
  );
  fc.assert(property, { seed: 5, numRuns: 150 });
});
