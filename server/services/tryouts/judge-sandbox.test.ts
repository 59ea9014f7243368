import { expect, it } from 'vitest';
import type { TestStatus } from '@/server/domain/runs/test-results';
import type { CheckResult, CheckRun } from '@/server/workspace/checks';
import { judgeSandbox } from './judge-sandbox';

function exit(line: string, exitCode: number) {
  return { line, exitCode, passed: exitCode === 0, timedOut: false, output: '', milliseconds: 1 };
}

const lint = (exitCode: number): CheckResult => ({ ...exit('lint', exitCode), tests: null });

function suite(statuses: Record<string, TestStatus>): CheckResult {
  const tests = Object.entries(statuses).map(([id, status]) => ({
    id,
    name: id,
    file: null,
    status,
  }));
  const exitCode = Object.values(statuses).includes('failed') ? 1 : 0;
  return { ...exit('test', exitCode), tests };
}

const ran = (...checks: CheckResult[]): CheckRun => ({
  setup: [{ ...exit('install', 0), reused: false }],
  checks,
});
const NOT_INSTALLED: CheckRun = { setup: [{ ...exit('install', 1), reused: false }], checks: [] };
const ONE_FAILS = suite({ a: 'passed', b: 'failed' });

it.each([
  [
    'all passes',
    ran(lint(0), suite({ a: 'passed' })),
    null,
    { kind: 'worked', failingEitherWay: 0 },
  ],
  ['a test fails, untried outside', ran(ONE_FAILS), null, { kind: 'not_compared' }],
  ['setup fails, untried outside', NOT_INSTALLED, null, { kind: 'not_compared' }],
  [
    'a test fails both ways',
    ran(ONE_FAILS),
    ran(ONE_FAILS),
    { kind: 'worked', failingEitherWay: 1 },
  ],
  [
    'one test fails both ways and another only inside',
    ran(suite({ a: 'failed', b: 'failed' })),
    ran(ONE_FAILS),
    { kind: 'broke', lines: [], tests: ['a'] },
  ],
  [
    'the suite stops early inside',
    ran(suite({ b: 'failed' })),
    ran(ONE_FAILS),
    { kind: 'broke', lines: [], tests: ['a'] },
  ],
  [
    'another check skips a test only inside',
    ran(suite({ c: 'skipped' }), ONE_FAILS),
    ran(suite({ c: 'passed' }), ONE_FAILS),
    { kind: 'broke', lines: [], tests: ['c'] },
  ],
  [
    'a line fails only inside',
    ran(lint(1)),
    ran(lint(0)),
    { kind: 'broke', lines: ['lint'], tests: [] },
  ],
  [
    'setup fails only inside',
    NOT_INSTALLED,
    ran(lint(1)),
    { kind: 'broke', lines: ['install'], tests: [] },
  ],
  [
    'setup fails both ways',
    NOT_INSTALLED,
    NOT_INSTALLED,
    { kind: 'cannot_tell', lines: ['install'] },
  ],
  [
    'setup fails only outside',
    ran(ONE_FAILS),
    NOT_INSTALLED,
    { kind: 'cannot_tell', lines: ['test'] },
  ],
  [
    'a line with no tests fails both ways',
    ran(lint(1), ONE_FAILS),
    ran(lint(1), ONE_FAILS),
    { kind: 'cannot_tell', lines: ['lint'] },
  ],
  [
    'the same test fails, but the suite is killed inside',
    ran({ ...ONE_FAILS, exitCode: null, timedOut: true }),
    ran(ONE_FAILS),
    { kind: 'cannot_tell', lines: ['test'] },
  ],
])('judges the sandbox when %s', (_name, inside, outside, verdict) => {
  expect(judgeSandbox(inside, outside)).toEqual(verdict);
});
