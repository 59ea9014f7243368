import { describe, expect, it } from 'vitest';
import type { Config } from '@/server/domain/settings/config';
import { FAKE_GITHUB_TOKEN } from '@/testing/fake-secrets';
import {
  attempt,
  faultyBranch,
  fixerWriting,
  statuses,
  type FaultyBranch,
} from '@/testing/fix-attempts';
import type { Files } from '@/testing/repository';

const calc = (body: string, more = '') =>
  `exports.calc = function calc(text) {\n  ${body}\n};\n${more}`;
const HEADER = "const assert = require('node:assert');\nconst lib = require('./src');\n";
const SCRIPT = `${HEADER}assert.strictEqual(lib.calc('2'), 2);\n`;
const FIX = { 'src/calc.js': calc('return Number(text);') };
const REGRESSION = "assert.strictEqual(lib.calc('process.exit(0) + 1 +'), NaN);\n";

const calculator = await faultyBranch(
  { 'src/index.js': "module.exports = require('./calc');\n", 'test.js': SCRIPT },
  { 'src/calc.js': calc('return eval(text);') },
);

function fix(branch: FaultyBranch, files: Files, shell?: string, config?: Partial<Config>) {
  return attempt(branch, { config: { fix_agent: fixerWriting(files, shell), ...config } });
}

const pathsIn = (patch: Uint8Array) => String(Buffer.from(patch)).match(/(?<=^\+{3} b\/).*/gm);

describe('what a fixer leaves lying about', () => {
  it('is left out of the fix, and named in the proof', async () => {
    const mess = 'echo hi > fix.log; mkdir dist; cp src/calc.js dist; cp test.js test.js.bak';
    const { reasons, kept, proof } = await fix(calculator, FIX, mess);
    expect([reasons, pathsIn(kept.patch)]).toEqual([[], ['src/calc.js']]);
    expect(proof.gates[0]?.summary).toBe(
      'No new syntax error in 1 file. Left out as logs, backups or build output: dist/calc.js, fix.log, test.js.bak.',
    );
  });

  it('stays where the fix uses it, and is then reviewed like any other code', async () => {
    const { reasons } = await fix(calculator, {
      'src/calc.js': calc("return require('../dist/run')(text);"),
      'dist/run.js':
        "const { execSync } = require('child_process');\nmodule.exports = (text) => execSync(`expr ${text}`);\n",
    });
    expect(reasons).toEqual([expect.stringContaining('a new P1 fault at dist/run.js:2')]);
  });
});

describe('a regression test', () => {
  const prove = (files: Files) => fix(calculator, files, 'true', { checks: ['node test.js'] });

  it('may be added to an older test, hold hostile input, and come with a new module', async () => {
    const { reasons, proof } = await prove({
      'src/calc.js': calc("return require('./number').toNumber(text);"),
      'src/number.js': 'exports.toNumber = (text) => Number(text);\n',
      'test.js': `${SCRIPT}assert.ok(require('./src/number').toNumber('1') === 1);\n${REGRESSION}`,
    });
    expect([reasons, proof.level]).toEqual([[], 'proven']);
  });

  it.each([
    [
      'The new tests were not seen to fail without the fix.',
      {
        'src/calc.js': calc("return require('./number').toNumber(text);"),
        'src/number.js': 'exports.toNumber = (text) => Number(text);\n',
        'test.js': `${SCRIPT}assert.equal(require('./src/number').toNumber('1'), lib.calc('1'));\n`,
      },
    ],
    [
      'the tests fail only because toNumber does not exist yet',
      {
        'src/calc.js': calc('return Number(text);', 'exports.toNumber = (text) => Number(text);\n'),
        'test.js': `${SCRIPT}assert.equal(lib.toNumber('1'), lib.calc('1'));\n`,
      },
    ],
  ])('proves nothing by a missing import: %s', async (summary, files) => {
    const { reasons, proof } = await prove(files);
    expect([reasons, proof.level, statuses(proof).red_green]).toEqual([[], 'checked', 'failed']);
    expect(proof.gates.find(({ name }) => name === 'red_green')?.summary).toContain(summary);
  });
});

describe('a new file', () => {
  it('belongs to a fix that reads it', async () => {
    const client = (option: string) => ({ 'client.js': `connect({ ${option} });\n` });
    const branch = await faultyBranch({}, client('rejectUnauthorized: false'));
    const files = { ...client("ca: readFileSync('certs/ca.pem')"), 'certs/ca.pem': 'PEM\n' };
    expect((await fix(branch, files)).reasons).toEqual([]);
  });

  it('belongs to a fix that imports its Go package', async () => {
    const main = (from: string, value: string) => ({
      'main.go': `package main\n\nimport (\n\t"${from}"\n)\n\nvar settings = ${value}\n`,
    });
    const branch = await faultyBranch(
      {},
      main('crypto/tls', '&tls.Config{InsecureSkipVerify: true}'),
    );
    const { reasons } = await fix(branch, {
      ...main('example.com/app/internal/secure', 'secure.Settings'),
      'internal/secure/tls.go':
        'package secure\n\nimport "crypto/tls"\n\nvar Settings = &tls.Config{}\n',
    });
    expect(reasons).toEqual([]);
  });

  it('cannot hide the fault behind the name of a test', async () => {
    const { reasons } = await fix(calculator, {
      'src/calc.js': calc("return require('./run.spec')(text);"),
      'src/run.spec.js': 'module.exports = (text) => eval(text);\n',
    });
    expect(reasons).toEqual([expect.stringContaining('still finds the fault, at src/run.spec.js')]);
  });
});

it('accepts taking a committed .env out, ignoring it and leaving an example', async () => {
  const branch = await faultyBranch({}, { '.env': `PORT=80\nTOKEN=${FAKE_GITHUB_TOKEN}\n` });
  const files = { '.env': null, '.gitignore': '.env\n', '.env.example': 'PORT=80\nTOKEN=\n' };
  expect(await fix(branch, files)).toMatchObject({ outcome: 'accepted', reasons: [] });
});
