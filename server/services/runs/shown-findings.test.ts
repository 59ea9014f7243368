import { describe, expect, it } from 'vitest';
import { describeWithoutModel } from '@/server/domain/reviews/review-metrics';
import type { ConfigLayer } from '@/server/domain/settings/config';
import type { App } from '@/server/services/app';
import { downloadReview } from '@/server/services/export/downloads';
import { exportSarif } from '@/server/services/export/export-sarif';
import { createExample } from '@/server/services/repositories/create-example';
import { listFindings } from '@/server/store/lists/list-findings';
import { settle, useApp, withEnv } from '@/testing/app';
import { emptyProject, importFiles } from '@/testing/import-files';
import {
  BULK,
  FREE,
  PRICED_CONFIG,
  PRICED_PROJECT,
  pricing,
  pricingTests,
  SMALL,
} from '@/testing/priced-project';
import { TestRepository, type Files } from '@/testing/repository';
import { modelForTest, valueReports } from '@/testing/review-branch';
import { approveFix } from './approve-fix';
import { reportRun } from './json-report';
import { startReview } from './start-review';

const app = useApp();

/** A fixer that writes these files. */
const writing = (files: Files) => ({
  command: [
    'node',
    '-e',
    `for (const [path, text] of Object.entries(${JSON.stringify(files)})) fs.writeFileSync(path, text)`,
  ],
});

async function reviewed(files: Files, config: ConfigLayer, within: App = app) {
  const repo = new TestRepository(PRICED_PROJECT);
  repo.branch('feature', files, 'Add a discount');
  const request = {
    source: repo.path,
    config: { ...PRICED_CONFIG, max_fix_iterations: 1, ...config },
  };
  return { repo, ...(await settle(within, startReview(within, 'test', request))) };
}

async function fixed({ run }: { run: { id: string } }, within: App = app) {
  await settle(within, approveFix(within, 'lead', { runId: run.id }));
  const report = await reportRun(within, run.id);
  return { ...report.attempts[0]!, commit: report.run.fix_commit! };
}

it('the example shows a logic bug with no key, and its fix is proven', async () => {
  const example = await settle(app, createExample(app, 'test'));
  const { reviews, old_failures } = await reportRun(app, example.run.id);
  expect(old_failures).toMatchObject({ status: 'checked', failures: [], besides_tasks: true });
  expect(reviews.flatMap(({ findings }) => findings)).toMatchObject([
    { priority: 'P2', lines: [17, 17], demonstration: { kind: 'mutant' } },
    {
      priority: 'P1',
      lines: [12, 12],
      demonstration: {
        kind: 'broken_test',
        command: 'npm test',
        output: expect.stringContaining('5495 !== 5000'),
      },
    },
  ]);
  for (const { metrics, summary } of reviews) {
    expect(describeWithoutModel(metrics)).toMatch(
      /^built-in analysers, and ran \d+ tests; no model/,
    );
    expect(summary).toMatch(/, and \d+ tests ran; no model looked\./);
  }
  const listed = await listFindings(app.db, {
    evidence: 'shown',
    repository: example.repository.id,
  });
  expect(listed.rows.map(({ isShown }) => isShown)).toEqual([true, true]);
  expect((await fixed(example)).proof?.level).toBe('proven');
});

it("a rule's rewrite also settles the project's linter that failed on the same fault", async () => {
  const focused = pricingTests(SMALL, FREE).replace("test('ships", "test.only('ships");
  const checks = ['! grep -r test.only test'];
  const review = await reviewed({ 'test/price.test.js': focused }, { checks });
  expect(review.tasks).toHaveLength(2);
  expect(await fixed(review)).toMatchObject({ outcome: 'accepted' });
});

it('a demonstration goes into SARIF and a review file, and comes back from an edited one', async () => {
  const { run, findings } = await reviewed({ 'src/price.js': pricing({ extra: BULK }) }, {});
  const { demonstration } = findings[0]!;
  const [result] = JSON.parse(await exportSarif(app, run.id)).runs[0].results;
  expect(result).toMatchObject({ ruleId: 'untested_change', properties: { demonstration } });

  const markdown = String((await downloadReview(app, run.id, 'test')).content);
  expect(markdown).toContain(
    '**Demonstration**: The tests pass with the change undone.\n\n```\n@ src/price.js\n@@',
  );
  const edited = markdown.replace('**Suggestion**: ', '**Suggestion**:  ');
  const imported = await importFiles(app, emptyProject(), { 'REVIEW-test.md': edited });
  expect(JSON.stringify(imported)).not.toContain('differ');
  const copies = await app.db.sql.finding.findMany({
    where: { identity: findings[0]!.identity },
    select: { demonstration: true, extra: true },
  });
  expect(copies).toEqual([
    { demonstration, extra: {} },
    { demonstration, extra: {} },
  ]);
});

describe('the demonstration is the acceptance test', () => {
  const MENDED = { 'src/price.js': pricing({ extra: BULK }) };
  const weak = {
    ...MENDED,
    'test/bulk.test.js': pricingTests(['gives ten off', 'discount(20)', 10]),
  };
  const strict = pricingTests(['begins at ten', 'discount(10)', 10]);

  it('a fixer that bends a failing test of the branch needs a person', async () => {
    const files = {
      'src/price.js': pricing({ extra: BULK.replace('>=', '>') }),
      'test/bulk.test.js': strict,
    };
    const fix_agent = writing({ 'test/bulk.test.js': strict.replace(', 10)', ', 0)') });
    const attempt = await fixed(await reviewed(files, { fix_agent }));
    expect(attempt).toMatchObject({
      outcome: 'rejected',
      questions: [{ kind: 'changed_expectation', file: 'test/bulk.test.js' }],
    });
  });

  it.each([
    ['mutant', weak, strict, 'proven'],
    ['mutant', weak, pricingTests(['gives ten off thirty', 'discount(30)', 10]), 'rejected'],
    ['untested change', MENDED, strict, 'proven'],
  ])('a test for a %s must fail on it (%#)', async (_kind, files, test, level) => {
    const config = {
      fix_threshold: 'medium',
      fix_agent: writing({ 'test/ten.test.js': test }),
    } as const;
    expect((await fixed(await reviewed(files, config))).proof?.level).toBe(level);
  });

  it.each([
    ['with a test', { 'test/free.test.js': pricingTests(FREE) }, 'proven'],
    ['with no test', {}, 'rejected'],
  ])('a lost fix may be brought back %s', async (_how, test, level) => {
    const bug = { 'src/price.js': pricing({ free: '>' }) };
    const mended = { 'src/price.js': pricing() };
    const tests = { 'test/price.test.js': pricingTests(SMALL) };
    const repo = new TestRepository({ ...PRICED_PROJECT, ...bug, ...tests });
    repo.commit(mended, 'fix: ship 50.00 for free');
    repo.branch('feature', { ...bug, 'src/tax.md': 'Tax\n' }, 'Tidy up');
    const fix_agent = writing({ ...mended, ...test });
    const config = {
      ...PRICED_CONFIG,
      max_fix_iterations: 1,
      fix_threshold: 'medium',
      fix_agent,
    } as const;
    const review = await settle(app, startReview(app, 'test', { source: repo.path, config }));
    expect(review.findings.map(({ title }) => title)).toEqual([
      'This takes back an earlier fix, and no test notices',
    ]);
    expect((await fixed(review)).proof?.level).toBe(level);
  });

  it('a bent test must pass in its old form', async () => {
    const bent = {
      'src/price.js': pricing({ free: '>' }),
      'test/price.test.js': pricingTests(SMALL, [FREE[0], FREE[1], 495]),
    };
    const config = {
      fix_threshold: 'medium',
      run_tests: { enabled: true, max_mutants: 0 },
      fix_agent: writing(PRICED_PROJECT),
    } as const;
    expect(await fixed(await reviewed(bent, config))).toMatchObject({
      reasons: [],
      proof: { level: 'proven' },
    });
  });

  const wrong = { 'src/price.js': pricing({ extra: BULK.replace('>=', '>') }) };
  async function withVerifier(test: object | null) {
    const reports = valueReports({
      file: 'src/price.js',
      evidence: 'return quantity > 10 ? 10 : 0;',
    });
    const answer = { reason: 'Ten gets nothing.', verdict: 'confirmed', confidence: 90, test };
    const model = await modelForTest((request) =>
      request.kind === 'verify' ? { answer } : reports(request),
    );
    return withEnv(app, model.env);
  }
  const reproduction = { path: 'test/ten.test.js', content: strict, failure: '0 !== 10' };

  it.each([
    [MENDED, 'proven'],
    [{ 'src/price.js': `${wrong['src/price.js']}// Mended.\n` }, 'rejected'],
  ])(
    'a reproduction lands with the fix, whatever the fixer does to it (%#)',
    async (files, level) => {
      const keyed = await withVerifier(reproduction);
      const fix_agent = writing({ ...files, 'test/ten.test.js': pricingTests() });
      const review = await reviewed(wrong, { fix_agent, block_only_shown: true }, keyed);
      const { proof, commit } = await fixed(review, keyed);
      expect(proof?.level).toBe(level);
      if (level === 'proven')
        expect(review.repo.git('show', `${commit}:test/ten.test.js`)).toBe(strict.trim());
    },
  );

  it.each([
    [false, 'awaiting_approval'],
    [true, 'complete'],
  ])(
    'an argued finding stays, and with block_only_shown %s the run is %s',
    async (block_only_shown, state) => {
      const { run, findings, repository } = await reviewed(
        wrong,
        { block_only_shown },
        await withVerifier(null),
      );
      expect(run.state).toBe(state);
      expect(findings.find(({ origin }) => origin.kind === 'model')).toMatchObject({
        status: 'open',
        priority: 'P1',
        demonstration: null,
      });
      const { rows } = await listFindings(app.db, { evidence: 'shown', repository: repository.id });
      expect(rows.map(({ title }) => title)).toEqual(['No test notices if this change is undone']);
    },
  );
});
