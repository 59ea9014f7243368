import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it, vi } from 'vitest';
import type { ConfigLayer } from '@/server/domain/settings/config';
import { executeStep } from '@/server/services/steps/execute-step';
import { nextStepOf } from '@/server/services/steps/step-queue';
import { getRun } from '@/server/store/runs/runs';
import { stepsOfRun } from '@/server/store/runs/steps';
import { settle, useApp } from '@/testing/app';
import { failingProject } from '@/testing/failing-project';
import { isRunning } from '@/testing/fix-attempts';
import type { TestRepository } from '@/testing/repository';
import { tempFolder } from '@/testing/temp-folder';
import { approveFix } from './approve-fix';
import { reportRun } from './json-report';
import { requestChecks } from './request-checks';
import { retryRun } from './retry-run';
import { startReview } from './start-review';

const app = useApp();
const CHECKS = { checks: ['node --test'] };
const ON = { ...CHECKS, run_tests: { enabled: true } };
const SHIPS = {
  command: 'node --test',
  tests: [{ name: 'ships abroad', file: 'test/ship.test.js' }],
  total: 1,
};

/** Without the test reviewer, which would run the checks first. */
async function reviewed(repo: TestRepository, config: ConfigLayer) {
  const request = { source: repo.path, config, reviewers: ['value' as const] };
  const { run } = await settle(app, startReview(app, 'test', request));
  return { runId: run.id };
}
const known = async ({ runId }: { runId: string }) => (await reportRun(app, runId)).old_failures;
const steps = async ({ runId }: { runId: string }) =>
  (await stepsOfRun(app.db, runId)).map(({ kind, status }) => `${kind} ${status}`);

/** A fixer that keeps its message, and then runs a shell line. */
function fixer(line: string) {
  const file = join(tempFolder(), 'message.json');
  return {
    fix_agent: { command: ['sh', '-c', `cat > ${file}; ${line}`] },
    told: () => JSON.parse(readFileSync(file, 'utf8')).context,
  };
}
const MEND = `node -e "f = 'src/agent.js'; fs.writeFileSync(f, fs.readFileSync(f, 'utf8').replace('false', 'true'))"`;

describe('a review that blocks', () => {
  it('names what already fails, and the fix then costs one more run of the suite', async () => {
    const { repo, wholeRuns } = failingProject();
    const { fix_agent, told } = fixer(MEND);
    const checks = ['node --test', { run: 'false', paths: ['README.md'] }];
    const ref = await reviewed(repo, { ...ON, checks, fix_agent });
    expect(await known(ref)).toMatchObject({
      commit: repo.git('rev-parse', 'HEAD'),
      status: 'checked',
      checks: ['node --test'],
      failures: [{ ...SHIPS, summary: '`node --test` exited with status 1' }],
    });
    expect(wholeRuns()).toBe(1);

    const { run } = await settle(app, approveFix(app, 'lead', ref));
    expect([run.state, wholeRuns()]).toEqual(['ready_to_apply', 2]);
    expect(told().leave_alone.old_failures).toEqual([SHIPS]);
  });

  it.each([
    ['by default', {}],
    ['where run_tests is off', { sandbox: { enabled: true }, run_tests: { enabled: false } }],
  ])('runs nothing %s', async (_when, config) => {
    const ref = await reviewed(failingProject().repo, { ...CHECKS, ...config });
    expect(await steps(ref)).toEqual(['review done']);
    expect(await known(ref)).toMatchObject({ status: 'unknown' });
  });

  it("runs nothing on the word of the repository's own file", async () => {
    const file = 'code_review_dispatch:\n  run_tests: {enabled: yes, budget_seconds: "20"}\n';
    const ref = await reviewed(failingProject({ '.fixpoint.yaml': file }).repo, CHECKS);
    expect(await steps(ref)).toEqual(['review done']);
    expect((await getRun(app.db, ref.runId)).warnings.join()).toMatch(
      'sets run_tests.enabled, run_tests.budget_seconds, which will not take effect',
    );
  });

  it('runs the checks unasked in the sandbox', { tags: 'sandbox' }, async () => {
    const config = { checks: ['node --test test/ship.test.js'], sandbox: { enabled: true } };
    expect(await known(await reviewed(failingProject().repo, config))).toMatchObject({
      failures: [{ tests: SHIPS.tests }],
    });
  });

  it('stops them at the budget, which does not bind a person who asks', async () => {
    const slow = join(tempFolder(), 'slow');
    writeFileSync(slow, '600');
    const run_tests = { enabled: true, budget_seconds: 1 };
    const ref = await reviewed(failingProject().repo, {
      checks: [`sleep $(cat ${slow})`],
      run_tests,
    });
    expect(await known(ref)).toMatchObject({
      status: 'unknown',
      reason: 'The checks were stopped after 1 second (run_tests.budget_seconds).',
    });
    writeFileSync(slow, '1.1');
    await settle(app, requestChecks(app, 'lead', ref));
    expect(await known(ref)).toMatchObject({ status: 'checked', failures: [] });
  });

  it('still awaits approval where the checks cannot be started', async () => {
    const providers = [{ name: 'own', base_url: 'http://127.0.0.1:1/v1', key_env: 'OWN_KEY' }];
    const ref = await reviewed(failingProject().repo, { ...ON, providers, pass_env: ['OWN_KEY'] });
    expect(await steps(ref)).toEqual(['review done', 'check failed']);
    expect(await getRun(app.db, ref.runId)).toMatchObject({
      state: 'awaiting_approval',
      oldFailures: { status: 'unknown', reason: expect.stringContaining('pass_env names OWN_KEY') },
    });
  });

  it('names a failed setup, and tries it again for the proof', async () => {
    const { repo, courier } = failingProject();
    const ref = await reviewed(repo, { ...ON, setup: [`test -e ${courier}`] });
    expect(await known(ref)).toMatchObject({
      failures: [{ summary: expect.stringMatching(/status 1, so no check could run$/), total: 0 }],
    });
    writeFileSync(courier, '');
    const { attempts } = await settle(app, approveFix(app, 'lead', ref));
    expect(attempts[0]?.proof?.gates.find(({ name }) => name === 'checks')?.summary).toMatch(
      'passed before the fix and after it',
    );
  });
});

describe('a person', () => {
  it('can run the checks, and again once the machine is mended', async () => {
    const { repo, courier } = failingProject();
    const ref = await reviewed(repo, CHECKS);
    await requestChecks(app, 'lead', ref);
    const asked = await requestChecks(app, 'lead', ref);
    const { run } = await settle(app, asked);
    expect(run).toMatchObject({ version: asked.version, oldFailures: { failures: [SHIPS] } });
    expect(await steps(ref)).toEqual(['review done', 'check done']);

    writeFileSync(courier, '');
    await settle(app, requestChecks(app, 'lead', ref));
    expect(await known(ref)).toMatchObject({ status: 'checked', failures: [] });
  });

  it('gets no fix proven by a test that the machine has mended since', async () => {
    const { repo, courier } = failingProject();
    const ref = await reviewed(repo, ON);
    writeFileSync(courier, '');
    const { attempts } = await settle(app, approveFix(app, 'lead', ref));
    expect(attempts).toMatchObject([{ outcome: 'accepted', proof: { level: 'checked' } }]);
  });

  it('cannot run checks that are not set, or once the fix is approved', async () => {
    const ref = await reviewed(failingProject().repo, {});
    expect(await known(ref)).toBeNull();
    await expect(requestChecks(app, 'lead', ref)).rejects.toThrow('No checks are set.');
    await approveFix(app, 'lead', ref);
    await expect(requestChecks(app, 'lead', ref)).rejects.toThrow('is fixing');
  });

  it('can approve while they run, which ends them', async () => {
    const pid = join(tempFolder(), 'pid');
    const checks = [
      `test -e ${pid} || { sleep 600 & echo $! > ${pid}.new; mv ${pid}.new ${pid}; wait; }`,
    ];
    const ref = await reviewed(failingProject().repo, { checks });
    await requestChecks(app, 'lead', ref);
    const stepId = (await nextStepOf(app, ref.runId))!;
    const checking = executeStep(app, stepId, new AbortController().signal);
    await vi.waitFor(() => expect(existsSync(pid)).toBe(true), 60_000);
    const approved = await approveFix(app, 'lead', ref);
    await checking;
    expect(isRunning(Number(readFileSync(pid, 'utf8')))).toBe(false);
    expect((await settle(app, approved)).run.state).toBe('ready_to_apply');
    expect(await steps(ref)).toEqual(['review done', 'check cancelled', 'fix done', 'verify done']);
  });

  it('who approves without looking has the fixer told, and looks again with a retry', async () => {
    const { repo, courier, wholeRuns } = failingProject();
    const { fix_agent, told } = fixer('false');
    const ref = await reviewed(repo, { ...CHECKS, fix_agent, max_fix_iterations: 2 });
    const { run } = await settle(app, approveFix(app, 'lead', ref));
    expect(run).toMatchObject({ state: 'escalated', oldFailures: { failures: [SHIPS] } });
    expect([told().leave_alone.old_failures, wholeRuns()]).toEqual([[SHIPS], 1]);

    writeFileSync(courier, '');
    await settle(app, retryRun(app, 'lead', { ...ref, attempts: 1 }));
    expect([told().leave_alone.old_failures, wholeRuns()]).toEqual([[], 2]);
  });
});
