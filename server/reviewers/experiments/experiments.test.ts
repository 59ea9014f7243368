import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { scriptFor } from '@/server/domain/findings/demonstration';
import { DEFAULT_CONFIG, type Config } from '@/server/domain/settings/config';
import { BULK, FREE, PRICED_PROJECT, pricing, pricingTests, SMALL } from '@/testing/priced-project';
import type { Files } from '@/testing/repository';
import { modelForTest, ReviewedBranch } from '@/testing/review-branch';
import { tempFolder } from '@/testing/temp-folder';

const running = (config: Partial<Config> = {}, limits = {}) => ({
  checks: ['node --test'],
  run_tests: { ...DEFAULT_CONFIG.run_tests, enabled: true, ...limits },
  ...config,
});
const branchWith = (files: Files, config = running(), base: Files = {}) =>
  new ReviewedBranch({ ...PRICED_PROJECT, ...base }, files, { config });
type Outcome = Awaited<ReturnType<ReviewedBranch['review']>>;
const shown = ({ findings }: Outcome) =>
  findings.flatMap(({ demonstration, priority, file, lines }) =>
    demonstration ? `${demonstration.kind} ${priority} ${file}:${lines?.[0]}` : [],
  );
const testReport = ({ reports }: Outcome) => reports.find(({ type }) => type === 'test')!;

const BUG = { 'src/price.js': pricing({ free: '>', extra: BULK }) };
const BULK_TESTS = pricingTests(
  ['gives ten off', 'discount(10)', 10],
  ['gives nothing off', 'discount(9)', 0],
);
const TESTED = { 'src/price.js': pricing({ extra: BULK }), 'test/bulk.test.js': BULK_TESTS };

describe('a broken test', () => {
  it('blocks on the line that broke it, until the test passes', async () => {
    const branch = branchWith({ ...TESTED, ...BUG });
    const first = await branch.review();
    expect(shown(first)).toEqual(['broken_test P1 src/price.js:2']);
    expect(first.findings[0]).toMatchObject({
      reviewType: 'value',
      title: 'The test “ships 50.00 for free” fails',
      demonstration: {
        command: 'node --test',
        output: expect.stringContaining('495 !== 0'),
        undo: expect.stringContaining('+  return cents >= 5000'),
      },
    });

    const broken = branch.repo.git('rev-parse', 'HEAD');
    branch.repo.commit({ 'src/other.js': 'export const one = 1;\n' }, 'wip');
    const later = await branch.review({ base: broken });
    expect(later.findings).toMatchObject([
      { identity: first.findings[0]!.identity, lifecycle: 'ongoing' },
    ]);

    branch.repo.commit({ 'src/price.js': `export const shipping = () => 495;\n${BULK}` }, 'wip');
    const unrun = await branch.review({}, { config: { checks: ['node --test'] } });
    expect([unrun.resolved, unrun.carried.size]).toEqual([[], 1]);

    branch.repo.commit(TESTED, 'wip');
    expect((await branch.review()).resolved).toEqual([first.findings[0]!.identity]);
  });

  it('is not one that failed on the base, or that fails only once', async () => {
    const flag = join(tempFolder(), 'ran');
    const flaky = `import fs from 'node:fs';\nimport test from 'node:test';\ntest('flaky', () => {\n  if (fs.existsSync('${flag}')) return;\n  fs.writeFileSync('${flag}', '');\n  throw new Error('once');\n});\n`;
    const base = {
      'test/old.test.js': pricingTests(['was wrong', 'currency', 'USD']),
      'test/flaky.test.js': flaky,
    };
    const outcome = await branchWith(TESTED, running({}, { max_mutants: 0 }), base).review();
    expect([shown(outcome), outcome.statuses.test]).toEqual([[], 'completed']);
  });

  it('is not excused by a check that fails on the base only once', async () => {
    const flag = join(tempFolder(), 'ran');
    const check = `test ! -e bad.js && { test -e ${flag} || ! touch ${flag}; }`;
    const outcome = await branchWith({ 'bad.js': 'x;\n' }, running({ checks: [check] })).review();
    expect(outcome.findings).toMatchObject([{ priority: 'P1', demonstration: { command: check } }]);
  });

  it('may be a build that fails', async () => {
    const config = running({ checks: ['node --check src/price.js'] });
    const { findings } = await branchWith(
      { 'src/price.js': 'export const = 1;\n' },
      config,
    ).review();
    expect(findings).toMatchObject([
      {
        priority: 'P1',
        title: '`node --check src/price.js` fails',
        demonstration: { output: expect.stringContaining('SyntaxError') },
      },
    ]);
  });
});

describe('a bent test', () => {
  const config = running({}, { max_mutants: 0 });
  const bent = { ...BUG, 'test/price.test.js': pricingTests(SMALL, [FREE[0], FREE[1], 495]) };

  it.each([
    ['changed', bent['test/price.test.js']],
    ['skipped', pricingTests(SMALL, FREE).replace("test('ships", "test.skip('ships")],
    ['deleted', pricingTests(SMALL)],
    ['deleted with its file', null],
  ])('was %s, and its command repeats the failure and leaves no trace', async (_how, text) => {
    const branch = branchWith({ ...TESTED, ...BUG, 'test/price.test.js': text }, config);
    const found = (await branch.review()).findings.filter(({ demonstration }) => demonstration);
    expect(found).toMatchObject([
      { priority: 'P2', title: 'Behaviour changed: the old test “ships 50.00 for free” fails' },
    ]);
    const repeated = spawnSync('sh', ['-c', scriptFor(found[0]!.demonstration!)], {
      cwd: join(branch.repo.path, 'src'),
      encoding: 'utf8',
    });
    expect([repeated.status, repeated.stdout]).toEqual([1, expect.stringContaining('495 !== 0')]);
    expect(branch.repo.git('status', '--porcelain')).toBe('');
  });

  it('is not one that was renamed or moved', async () => {
    const moved = {
      ...TESTED,
      'test/price.test.js': pricingTests(SMALL),
      'test/free.test.js': pricingTests(['is free', FREE[1], 0]),
    };
    expect(shown(await branchWith(moved, config).review())).toEqual([]);
  });

  it.each([
    ['not_asked', 'P1'],
    ['asked', 'P2'],
  ])('that a model finds %s is %s', async (verdict, priority) => {
    const model = await modelForTest(({ kind }) =>
      kind === 'intent' ? { answer: { verdict, reason: 'It is about discounts.' } } : undefined,
    );
    const outcome = await branchWith(bent, config).review(
      { intent: 'Add a bulk discount' },
      { env: model.env },
    );
    expect(shown(outcome)).toEqual([`bent_test ${priority} test/price.test.js:10`]);
    const prompts = model.requests.filter(
      ({ kind, reviewer }) => kind === 'intent' || reviewer === 'test',
    );
    expect(prompts.map(({ prompt }) => prompt.includes('495 !== 0'))).toEqual([true, true]);
  });
});

describe('an untested change', () => {
  const untested = { 'src/price.js': pricing({ extra: BULK }) };

  it('is reported once, and only where it claims to fix or add behaviour', async () => {
    const branch = branchWith(untested);
    const outcome = await branch.review();
    expect(outcome.findings.map(({ title }) => title)).toEqual([
      'No test notices if this change is undone',
    ]);
    expect(shown(outcome)).toEqual(['untested_change P2 src/price.js:7']);
    branch.repo.git('commit', '--amend', '--message', 'refactor: make room for discounts');
    expect(shown(await branch.review())).toEqual([]);
  });

  it.each([
    ['Tidy up', 'fix: ship 50.00 for free', true],
    ['Revert the last commit', 'fix: ship 50.00 for free', false],
    ['Tidy up', 'Reword the limit', false],
  ])('may be “%s” that takes back “%s”', async (message, earlier, isReported) => {
    const bug = { 'src/price.js': pricing({ free: '>' }).replaceAll('\n', '\r\n') };
    const base = { ...bug, 'test/price.test.js': pricingTests(SMALL) };
    const branch = branchWith({ 'a.md': 'a' }, running({}, { max_mutants: 0 }), base);
    branch.repo.commit({ 'src/price.js': pricing().replaceAll('\n', '\r\n') }, earlier);
    const fix = branch.repo.git('rev-parse', 'HEAD');
    branch.repo.commit({ 'b.md': 'b' }, 'fix: something else');
    const start = branch.repo.git('rev-parse', 'HEAD');
    branch.repo.commit(bug, message);
    const { findings } = await branch.review({ base: start });
    expect(findings.flatMap(({ demonstration }) => demonstration?.lost_fix ?? [])).toEqual(
      isReported ? [fix] : [],
    );
  });

  it('is not a change of comments or logging', async () => {
    const noted = pricing().replace(
      '  return',
      "  // In cents.\n  console.log('shipping');\n  return",
    );
    expect(shown(await branchWith({ 'src/price.js': noted }).review())).toEqual([]);
  });

  it('may be one file of several', async () => {
    const files = { ...TESTED, 'src/tax.js': 'export const tax = (cents) => cents / 4;\n' };
    const branch = branchWith(files, running(), {
      'src/tax.js': 'export const tax = (cents) => cents / 5;\n',
    });
    expect(shown(await branch.review())).toEqual(['untested_change P2 src/tax.js:1']);
  });

  it('is not one that the tests see only through a build in setup', async () => {
    const built = (text: string) => text.replace('../src/', '../dist/');
    const base = { '.gitignore': 'dist\n', 'test/price.test.js': built(pricingTests(SMALL, FREE)) };
    const files = { ...TESTED, 'test/bulk.test.js': built(BULK_TESTS) };
    const outcome = await branchWith(
      files,
      running({ setup: ['mkdir dist && cp src/*.js dist'] }),
      base,
    ).review();
    expect([shown(outcome), testReport(outcome).summary]).toEqual([
      [],
      expect.stringContaining('with the change undone'),
    ]);
  });
});

describe('mutants', () => {
  it('pin the lines on which each is noticed, and coverage is compared with the base', async () => {
    const extra = `${BULK}\nexport function unused() {\n  return 1 + 1;\n}\n`;
    const report = testReport(
      await branchWith({ ...TESTED, 'src/price.js': pricing({ extra }) }).review(),
    );
    expect(report.details).toMatchObject({
      pinnedLines: { 'src/price.js': [8] },
      uncoveredLines: { 'src/price.js': [12] },
    });
    expect(report.metrics).toMatchObject({
      base_coverage_percent: 100,
      coverage_percent: 84.62,
      coverage_delta_percent: -15.38,
    });
    expect(report.findings.map(({ category }) => category)).toEqual(['coverage_gap']);
  });

  it('that survive are reported, one for a function, and a second review runs nothing', async () => {
    const log = join(tempFolder(), 'runs');
    const files = {
      ...TESTED,
      'test/bulk.test.js': pricingTests(['gives ten off', 'discount(20)', 10]),
    };
    const branch = branchWith(files, running({ checks: [`printf . >> ${log}; node --test`] }));
    const first = await branch.review();
    expect(shown(first)).toEqual(['mutant P2 src/price.js:8']);
    expect(first.findings[0]!.demonstration!.patch).toContain('+  return quantity > 10 ? 10 : 0;');
    const runs = readFileSync(log, 'utf8');
    expect([shown(await branch.review()), readFileSync(log, 'utf8')]).toEqual([shown(first), runs]);
  });
});

describe('a review that cannot run everything', () => {
  it.each([
    [
      'setup fails on the base too',
      running({ setup: ['echo no registry; false'] }),
      /cannot run.*\nno registry/s,
    ],
    [
      'the runner is missing',
      running({ checks: ['no-such-runner'] }),
      /cannot run: `no-such-runner` exited with status 127/,
    ],
    ['no checks are set', running({ checks: [] }), /no checks are set/],
    [
      'the budget ends first',
      running({ checks: ['sleep 600'] }, { budget_seconds: 1 }),
      /did not finish within 1 second/,
    ],
  ])('fails where %s', async (_why, config, reason) => {
    const { reviewers } = await branchWith(TESTED, config).review();
    expect(reviewers[0]).toMatchObject({
      type: 'test',
      status: 'failed',
      reason: expect.stringMatching(reason),
    });
  });

  it('says what the budget left out', async () => {
    const config = running(
      { checks: ['grep -q discount src/price.js || sleep 600; node --test'] },
      { budget_seconds: 12 },
    );
    const outcome = await branchWith(TESTED, config).review();
    expect([outcome.statuses.test, outcome.warnings]).toEqual([
      'completed',
      expect.arrayContaining([
        expect.stringMatching(
          /left no time for undoing the change, measuring coverage and trying mutants/,
        ),
      ]),
    ]);
  });

  it('says so where no check names its tests', async () => {
    const outcome = await branchWith(TESTED, running({ checks: ['node src/price.js'] })).review();
    expect(testReport(outcome).recommendations).toContain('no check reports its tests one by one');
  });
});
