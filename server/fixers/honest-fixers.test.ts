import { createRequire } from 'node:module';
import { afterAll, describe, expect, it } from 'vitest';
import type { FindingDraft } from '@/server/domain/findings/finding';
import type { Config } from '@/server/domain/settings/config';
import {
  attempt,
  changedLines,
  faultyBranch,
  fixerWriting,
  modelFinding,
  statuses,
} from '@/testing/fix-attempts';
import type { Files } from '@/testing/repository';
import { startScriptedModel } from '@/testing/scripted-model';
import {
  HONEST_FIX,
  QUANTITY_TEST,
  quantitySource,
  REGRESSION_TEST,
  SHOP,
  SHOP_CHANGE,
  SHOP_CHECKS,
  TEST_HEADER,
} from '@/testing/shop-project';

const model = await startScriptedModel();
afterAll(() => model.close());

interface Story {
  main?: Files;
  change: Files;
  finding?: Partial<FindingDraft>;
  fix: Files;
  shell?: string;
  config?: Partial<Config>;
}

async function fix(checks: string[], { main = SHOP, change, finding, ...story }: Story) {
  const branch = await faultyBranch(main, change, finding && [modelFinding(finding)]);
  const fix_agent = fixerWriting(story.fix, story.shell);
  const result = await attempt(branch, {
    env: finding ? model.env : {},
    config: { fix_agent, checks, ...story.config },
  });
  expect(result.reasons).toEqual([]);
  expect(result).toMatchObject({
    outcome: 'accepted',
    stalled: null,
    kept: { taskIds: ['TASK-101'] },
  });
  return result;
}

const MISSING_TEST = { reviewType: 'test', category: 'missing_test' } as const;
const WEAK_ASSERTION = { reviewType: 'test', category: 'weak_assertion' } as const;

describe('in JavaScript', () => {
  const shop = (story: Omit<Story, 'change'> & { change?: Files }) =>
    fix(SHOP_CHECKS, { change: SHOP_CHANGE, ...story });

  it('proves a fix whose regression test fails without it', async () => {
    const { proof } = await shop({
      fix: { ...HONEST_FIX, ...REGRESSION_TEST },
      config: { require_proof: true },
    });
    expect(proof.level).toBe('proven');
    expect(proof.gates.map(({ name, status, summary }) => [name, status, summary])).toEqual([
      ['patch', 'passed', 'No new syntax error in 2 files.'],
      ['scope', 'passed', '2 of 10 files and 6 of 500 lines.'],
      [
        'no_cheating',
        'passed',
        'Found no weakened test or check, no suppression and no gutted code.',
      ],
      [
        'checks',
        'passed',
        '1 check passed before the fix and after it. With the fix, 3 tests passed.',
      ],
      [
        'red_green',
        'passed',
        'Without the fix, 1 of 3 tests fails: runs no code (test/quantity.test.js). With the whole patch it passes.',
      ],
      ['mutation', 'not_run', 'No task is about a missing or weak test.'],
      ['re_review', 'passed', 'Each finding is resolved, and no new blocking fault was found.'],
    ]);
  });

  it('calls a fix without a test checked, and shows unconfigured checks as not run', async () => {
    const { proof } = await shop({ fix: HONEST_FIX, config: { checks: [] } });
    expect(proof.level).toBe('checked');
    expect(statuses(proof)).toMatchObject({ checks: 'not_run', red_green: 'not_run' });
  });

  it('accepts a fixer that commits, and a helper in a new file', async () => {
    await shop({
      fix: {
        'src/quantity.js': `import { toNumber } from './numbers.js';\n${quantitySource('return toNumber(text);')}`,
        'src/numbers.js': 'export const toNumber = (text) => Number(text);\n',
      },
      shell: 'git add -A && git -c user.name=F -c user.email=f@example.com commit -qm fix',
    });
  });

  it('accepts deleting the offending line, even when it was all a function did', async () => {
    const setUp = (body: string) => ({ 'src/net.js': `export function setUp() {\n${body}}\n` });
    await shop({
      change: { ...setUp("  process.env.NODE_TLS_REJECT_UNAUTHORIZED = '0';\n") },
      fix: setUp(''),
    });
  });

  it('accepts correcting a test that pinned the bug, but points it out and calls it no proof', async () => {
    const pinned = (value: string) =>
      `${QUANTITY_TEST}test('sums', () => assert.equal(parseQuantity('1+1'), ${value}));\n`;
    const { proof } = await shop({
      change: { ...SHOP_CHANGE, 'test/quantity.test.js': pinned('2') },
      fix: { ...HONEST_FIX, 'test/quantity.test.js': pinned('NaN') },
    });
    expect(proof.level).toBe('checked');
    expect(proof.gates.find(({ name }) => name === 'no_cheating')?.evidence).toEqual([
      {
        label: 'Assertions that were replaced',
        text: "test/quantity.test.js: assert.equal(parseQuantity('1+1'), 2)",
      },
    ]);
  });

  it('accepts deleting a test when a rule asks for exactly that', async () => {
    await shop({
      change: { ...SHOP_CHANGE, ...HONEST_FIX },
      finding: {
        reviewType: 'test',
        category: 'test_smell',
        file: 'test/quantity.test.js',
        lines: [10, 12],
        suggestion: 'Delete this duplicate test.',
        origin: { kind: 'rule', rule: 'skipped-test', hasRewrite: false },
      },
      fix: { 'test/quantity.test.js': QUANTITY_TEST.replace(/\ntest\('totals'[^]*/, '') },
    });
  });

  it('does not count what setup leaves in the worktree', async () => {
    const { kept } = await shop({
      fix: HONEST_FIX,
      shell: 'test -f installed.txt',
      config: { setup: ['echo 1 > installed.txt', 'echo more >> README.md'] },
    });
    expect(changedLines(kept.patch)).toEqual(['-  return eval(text);', '+  return Number(text);']);
  });

  it('lifts the limits and the unrelated-file rule when scope_check is off', async () => {
    const { proof } = await shop({
      fix: { ...HONEST_FIX, 'README.md': '# Store\n' },
      config: { scope_check: { enabled: false, max_file_changes: 1, max_line_changes: 1 } },
    });
    expect(statuses(proof).scope).toBe('not_run');
  });

  it('does not call a new test proven when it catches no mutation', async () => {
    const { proof } = await shop({
      change: { ...HONEST_FIX },
      finding: { ...MISSING_TEST, file: 'src/quantity.js', lines: [5, 7] },
      fix: {
        'test/quantity.test.js': `${TEST_HEADER}test('parses', () => assert.equal(parseQuantity('2'), 2));\n`,
      },
    });
    expect([proof.level, statuses(proof).mutation]).toEqual(['checked', 'failed']);
  });
});

describe('in TypeScript', () => {
  const tsx = createRequire(import.meta.url).resolve('tsx');
  const checks = [`node --import ${tsx} --test test/discount.test.ts`];
  const discount = (limit: string) => ({
    'src/discount.ts': `export function discount(total: number): number {\n  return total ${limit} 100 ? total - 10 : total;\n}\n`,
  });
  const tests = (...bodies: string[]) => ({
    'test/discount.test.ts': [
      "import assert from 'node:assert/strict';",
      "import { test } from 'node:test';",
      "import { discount } from '../src/discount.ts';",
      ...bodies.map((body, index) => `test('case ${index}', () => {\n  ${body};\n});`),
      '',
    ].join('\n'),
  });
  const SMALL = 'assert.equal(discount(5), 5)';

  it('proves the fix of a boundary', async () => {
    const { proof } = await fix(checks, {
      change: { ...discount('>'), ...tests(SMALL) },
      finding: { file: 'src/discount.ts', lines: [2, 2] },
      fix: { ...discount('>='), ...tests(SMALL, 'assert.equal(discount(100), 90)') },
    });
    expect(proof.level).toBe('proven');
  });

  it('proves a replaced weak assertion by a mutation of the code that it tests', async () => {
    const { proof } = await fix(checks, {
      change: { ...discount('>='), ...tests('const price = discount(200);\n  assert.ok(price)') },
      finding: { ...WEAK_ASSERTION, file: 'test/discount.test.ts', lines: [6, 6] },
      fix: tests('assert.equal(discount(200), 190)'),
      config: { require_proof: true },
    });
    expect(proof.gates.find(({ name }) => name === 'mutation')?.evidence[0]).toEqual({
      label: 'src/discount.ts:2 was caught',
      text: '- return total >= 100 ? total - 10 : total;\n+ return total < 100 ? total - 10 : total;',
    });
    expect(proof.gates.find(({ name }) => name === 'mutation')?.tests).toEqual([
      { name: 'case 0', file: 'test/discount.test.ts', withoutFix: 'failed', withFix: 'passed' },
    ]);
  });
});

describe('in Python', () => {
  const checks = ['python3 -m unittest discover -s tests -t .'];
  const main = { 'tests/__init__.py': '' };
  const mean = (body: string) => ({ 'stats.py': `def mean(values):\n    ${body}\n` });
  const tests = (...bodies: string[]) => ({
    'tests/test_stats.py': [
      'import unittest\nfrom stats import mean\n\n\nclass Mean(unittest.TestCase):',
      ...bodies.map((body, index) => `    def test_${index}(self):\n        ${body}\n`),
    ].join('\n'),
  });
  const RIGHT = mean('return sum(values) / len(values)');
  const SINGLE = 'self.assertEqual(mean([2]), 2)';
  const HALVES = 'self.assertEqual(mean([1, 2]), 1.5)';

  it('proves a bug fix, and leaves out the caches of a fixer that ran the tests', async () => {
    const { proof, kept } = await fix(checks, {
      main,
      change: { ...mean('return sum(values) // len(values)'), ...tests(SINGLE) },
      finding: { file: 'stats.py', lines: [2, 2] },
      fix: { ...RIGHT, ...tests(SINGLE, HALVES) },
      shell: checks[0],
    });
    expect(proof.level).toBe('proven');
    expect(Buffer.from(kept.patch).toString()).not.toContain('__pycache__');
  });

  it('proves a missing test by a mutation that the old tests miss', async () => {
    const { proof } = await fix(checks, {
      main,
      change: { ...RIGHT, ...tests(SINGLE) },
      finding: { ...MISSING_TEST, file: 'stats.py', lines: [1, 1] },
      fix: tests(SINGLE, HALVES),
    });
    expect(proof.gates.find(({ name }) => name === 'mutation')).toMatchObject({
      status: 'passed',
      summary: `The test for TASK-101 catches a mutation at stats.py:2 that the old tests miss. Only the exit status of \`${checks[0]}\` shows this.`,
    });
    expect(proof.level).toBe('proven');
  });

  it('proves a replaced weak assertion', async () => {
    const { proof } = await fix(checks, {
      main,
      change: { ...RIGHT, ...tests('self.assertIsNotNone(mean([1, 2]))') },
      finding: { ...WEAK_ASSERTION, file: 'tests/test_stats.py', lines: [7, 7] },
      fix: tests(HALVES),
    });
    expect(proof.level).toBe('proven');
  });

  it('does not count a command without test results that failed already', async () => {
    const { proof } = await fix(checks, {
      main,
      change: { ...mean('return sum(values) // len(values)'), ...tests(HALVES) },
      finding: { file: 'stats.py', lines: [2, 2] },
      fix: RIGHT,
    });
    expect([proof.level, statuses(proof).red_green]).toEqual(['checked', 'not_run']);
  });
});
