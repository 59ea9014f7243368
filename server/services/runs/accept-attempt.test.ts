import { describe, expect, it } from 'vitest';
import { objectionsOf } from '@/server/domain/runs/proof';
import type { ConfigLayer } from '@/server/domain/settings/config';
import { dismissFindings } from '@/server/services/triage/triage';
import { settle, useApp } from '@/testing/app';
import { fixerWriting } from '@/testing/fix-attempts';
import { TestRepository, type Files } from '@/testing/repository';
import {
  HONEST_FIX,
  QUANTITY_TEST,
  quantitySource,
  SHOP,
  SHOP_CHANGE,
  SHOP_CHECKS,
} from '@/testing/shop-project';
import { acceptAttempt } from './accept-attempt';
import { approveFix } from './approve-fix';
import { reportRun } from './json-report';
import { requestApply } from './request-apply';
import { retryRun } from './retry-run';
import { startReview } from './start-review';

const app = useApp();

const [SOURCE, TEST] = ['src/quantity.js', 'test/quantity.test.js'];
const WHOLE_NUMBERS = {
  [SOURCE]: quantitySource('return parseInt(text, 10);'),
  [TEST]: QUANTITY_TEST.replace("'1.5'), 1.5", "'1.5'), 1"),
};
const DECLARE = "echo '- **DECLARE changed_expectation:** We sell whole items.'";

async function reviewed(files: Files, shell?: string, config: ConfigLayer = {}, change = {}) {
  const repo = new TestRepository({ ...SHOP, ...SHOP_CHANGE, ...HONEST_FIX });
  repo.branch('feature', { ...SHOP_CHANGE, ...change });
  const settings = { checks: SHOP_CHECKS, fix_agent: fixerWriting(files, shell), ...config };
  const { run } = await settle(
    app,
    startReview(app, 'ci', { source: repo.path, config: settings }),
  );
  return { repo, runId: run.id };
}

const approve = (request: Parameters<typeof approveFix>[2]) =>
  settle(app, approveFix(app, 'lead', request));
const accept = (runId: string, attempt?: number) =>
  settle(app, acceptAttempt(app, 'owner', { runId, attempt, reason: 'Agreed with sales' }));

describe('an objection', () => {
  it('that the fixer declares goes to a person at once, who can accept it', async () => {
    const { repo, runId } = await reviewed(WHOLE_NUMBERS, DECLARE);
    const asked = await approve({ runId });
    expect([asked.run.state, asked.attempts.length, asked.run.lastAttempt]).toEqual([
      'escalated',
      1,
      4,
    ]);
    const [report] = (await reportRun(app, runId)).attempts;
    expect(report?.questions).toEqual([
      {
        kind: 'changed_expectation',
        file: TEST,
        summary: expect.stringContaining('no longer expects what it did'),
        lines: expect.stringContaining("+  assert.equal(parseQuantity('1.5'), 1);"),
        declared: 'We sell whole items.',
      },
    ]);
    expect(report?.proof?.gates.find(({ name }) => name === 'checks')?.status).toBe('passed');

    const { run, attempts } = await accept(runId);
    expect([run.state, attempts.at(-1)?.proof?.level]).toEqual(['ready_to_apply', 'proven']);
    expect(repo.git('log', '-1', '--format=%B', run.fixBranch!)).toMatch(
      /Allowed:\n- test\/quantity.test.js no longer .*\n {2}Accepted by owner: Agreed with sales/,
    );
    expect((await settle(app, requestApply(app, 'lead', { runId }))).run.state).toBe('complete');
    expect(repo.read(TEST)).toBe(WHOLE_NUMBERS[TEST]);
  });

  it('is not put to a person while the patch also breaks a test', async () => {
    const broken = { ...WHOLE_NUMBERS, [SOURCE]: WHOLE_NUMBERS[SOURCE].replace('*', '+') };
    const { runId } = await reviewed(broken, DECLARE);
    const { run } = await approve({ runId });
    expect(run.problem).toMatch(/^The fixer repeated.*Newly failing: totals/);
    await expect(accept(runId)).rejects.toThrow('has no attempt that only objections stopped');
  });

  it('that is accepted leaves the other gates to judge the patch', async () => {
    const suppressed = { [SOURCE]: quantitySource('return eval(text); // eslint-disable-line') };
    const { runId } = await reviewed(suppressed, undefined, { max_fix_iterations: 1 });
    await approve({ runId });
    await expect(accept(runId, 7)).rejects.toThrow('You can accept attempt 1.');
    const { run, attempts } = await accept(runId);
    expect([run.state, run.fixCommit, attempts.length]).toEqual(['escalated', null, 2]);
    expect(attempts[1]?.reasons).toEqual([expect.stringContaining('TASK-101 is not resolved')]);
    await expect(accept(runId)).rejects.toThrow('has no attempt');
  });

  it('can be allowed with a retry, and another kind allows nothing', async () => {
    const { runId } = await reviewed(WHOLE_NUMBERS, undefined, { max_fix_iterations: 1 });
    expect((await approve({ runId, allow: ['suppression'] })).run.state).toBe('escalated');
    const retry = retryRun(app, 'owner', { runId, allow: ['changed_expectation'] });
    const { run, attempts } = await settle(app, retry);
    expect(run.state).toBe('ready_to_apply');
    expect(objectionsOf(attempts[1]!.proof!).map(({ allowed }) => allowed)).toEqual([
      { how: 'beforehand', by: 'owner' },
    ]);
  });

  it('that the guidance asks for is recorded with its author', async () => {
    const { runId } = await reviewed(WHOLE_NUMBERS);
    const { attempts } = await approve({ runId, guidance: 'Whole numbers. Update the tests.' });
    expect(objectionsOf(attempts[0]!.proof!).map(({ allowed }) => allowed)).toEqual([
      { how: 'guidance', by: 'lead' },
    ]);
  });

  it('to a check that fails either way costs no second attempt', async () => {
    const { repo, runId } = await reviewed(HONEST_FIX, undefined, {
      checks: ['exit 1', ...SHOP_CHECKS],
    });
    const { run, attempts } = await approve({ runId });
    expect([run.state, attempts.length]).toEqual(['escalated', 1]);
    expect((await accept(runId)).run.state).toBe('ready_to_apply');
    repo.commit({ 'README.md': '# Moved on\n' });
    expect((await settle(app, requestApply(app, 'lead', { runId }))).run.state).toBe('complete');
  });
});

describe('a fix that reaches another finding', () => {
  const tls = (value: boolean) => `export const tls = { rejectUnauthorized: ${value} };\n`;
  const both = () =>
    reviewed(
      { [SOURCE]: HONEST_FIX[SOURCE] + tls(true) },
      undefined,
      { max_fix_iterations: 1 },
      {
        [SOURCE]: SHOP_CHANGE[SOURCE] + tls(false),
      },
    );

  it('says that it mends an unapproved task, which Apply then completes', async () => {
    const { repo, runId } = await both();
    const { run, attempts, tasks } = await approve({ runId, tasks: ['TASK-101'] });
    expect(attempts[0]?.proof?.alsoFixed).toMatchObject([{ taskId: 'TASK-102' }]);
    expect(tasks.map(({ status }) => status)).toEqual(['in_progress', 'pending']);
    expect(repo.git('log', '-1', '--format=%B', run.fixBranch!)).toContain(
      'not approved: TASK-102',
    );
    const applied = await settle(app, requestApply(app, 'lead', { runId }));
    expect([applied.run.state, ...applied.tasks.map(({ status }) => status)]).toEqual([
      'complete',
      'completed',
      'completed',
    ]);
  });

  it('is rejected where a person dismissed that finding', async () => {
    const { runId } = await both();
    await dismissFindings(app, 'lead', { runId, findings: ['TASK-102'], reason: 'On purpose' });
    const { run } = await approve({ runId });
    expect(run.problem).toContain('where a person dismissed the finding');
    await expect(accept(runId)).rejects.toThrow('has no attempt');
  });
});
