import { describe, expect, it } from 'vitest';
import { saveSettings } from '@/server/services/settings/edit-settings';
import { resolveRunConfig } from '@/server/services/settings/resolve-config';
import { trustSettings } from '@/server/services/settings/trust-settings';
import { dismissFindings, reopenFindings, setPriority } from '@/server/services/triage/triage';
import { waiveRun } from '@/server/services/triage/waive-run';
import { settle, useApp, withEnv } from '@/testing/app';
import { faultyRepository, FOCUSED_TEST, TLS_OFF } from '@/testing/faulty-repository';
import { TestRepository } from '@/testing/repository';
import { startScriptedModel, type Reply } from '@/testing/scripted-model';
import { tempFolder } from '@/testing/temp-folder';
import { retryRun } from './retry-run';
import { loadRunContents } from './run-contents';
import { startReview } from './start-review';

const app = useApp();
const review = (repo: TestRepository, on = app) =>
  settle(on, startReview(on, 'test', { source: repo.path }));

describe('a review', () => {
  it('stores reviews and findings, and makes tasks of those that block', async () => {
    const { run, reviews, tasks, files } = await review(faultyRepository());

    expect(run).toMatchObject({
      state: 'awaiting_approval',
      branch: 'feat/pay',
      title: 'Take payments',
    });
    expect(run.reviewerStatuses.map(({ status }) => status)).toEqual([
      'completed',
      'completed',
      'not_applicable',
    ]);
    expect(reviews).toMatchObject([
      { key: 'REVIEW-test-001', version: '1.0.0', status: 'completed', reviewerModel: 'builtin' },
      { key: 'REVIEW-value-001', version: '1.0.0', status: 'completed', reviewerModel: 'builtin' },
    ]);
    expect(tasks.map(({ key }) => key)).toEqual(['TASK-101', 'TASK-102']);
    const task = tasks.find(({ finding }) => finding.file === 'src/agent.js')!;
    expect(task).toMatchObject({
      status: 'pending',
      subject: `Fix security_vulnerability: ${task.finding.title}`,
      description: `${task.finding.description}\n\nSuggestion: ${task.finding.suggestion}`,
      activeForm: 'Fixing security_vulnerability in src/agent.js',
      finding: { key: 'F-001', lines: [3, 3], lifecycle: 'new' },
    });
    expect(files.map(({ path, status }) => `${path} ${status}`)).toEqual([
      'src/agent.js reviewed',
      'test/sum.test.js reviewed',
    ]);
  });

  it('completes when nothing blocks', async () => {
    const { run, tasks } = await review(
      faultyRepository({ 'src/two.js': 'export const two = 2;\n' }),
    );
    expect([run.state, tasks]).toEqual(['complete', []]);
  });

  it('supersedes the last one, whose tasks stay with their findings', async () => {
    const repo = faultyRepository();
    const first = await review(repo);
    repo.commit({
      'test/sum.test.js': FOCUSED_TEST.replace('.only', ''),
      'src/agent.js': `// Moved down.\n${TLS_OFF}`,
    });
    const second = await review(repo);

    const old = await loadRunContents(app.db, first.run.id);
    expect(old.run).toMatchObject({ state: 'superseded', supersededById: second.run.id });
    expect(old.reviews).toMatchObject(
      second.reviews.map(({ id }) => ({
        status: 'superseded',
        version: '2.0.0',
        supersededById: id,
      })),
    );
    expect(
      Object.fromEntries(old.tasks.map((t) => [t.finding.file, [t.status, t.finding.status]])),
    ).toEqual({
      'src/agent.js': ['cancelled', 'open'],
      'test/sum.test.js': ['completed', 'resolved'],
    });
    expect(second.tasks).toMatchObject([
      { key: 'TASK-103', finding: { lines: [4, 4], lifecycle: 'ongoing' } },
    ]);

    repo.commit({ 'test/sum.test.js': FOCUSED_TEST });
    const third = await review(repo);
    expect(third.findings.map(({ lifecycle }) => lifecycle)).toEqual(['regressed', 'ongoing']);
  });

  it('leaves one live run when two start together', async () => {
    const source = faultyRepository().path;
    const runs = await Promise.all([1, 2].map(() => startReview(app, 'test', { source })));
    const states = await Promise.all(runs.map(async (run) => (await settle(app, run)).run.state));
    expect(states.toSorted()).toEqual(['awaiting_approval', 'superseded']);
  });

  it.each([
    ['a folder that is no repository', () => ({ source: tempFolder() }), /is not a git repository/],
    ['no commits', () => ({ source: new TestRepository().path }), /has no commits yet/],
    [
      'an unknown ref',
      () => ({ source: faultyRepository().path, base: 'nope' }),
      /"nope" is not a/,
    ],
    [
      'an empty diff',
      () => ({ source: faultyRepository().path, base: 'HEAD' }),
      /nothing to review/,
    ],
  ])('refuses %s', async (_name, order, message) => {
    await expect(startReview(app, 'test', order())).rejects.toMatchObject({
      kind: 'bad_input',
      message: expect.stringMatching(message),
    });
  });
});

describe('a model that fails', () => {
  it.each<[string, Reply]>([
    ['a bad key', { status: 401 }],
    ['429', { status: 429 }],
    ['529', { status: 529 }],
    ['garbage', { text: 'Looks good to me!' }],
    ['nothing', { text: '' }],
  ])('with %s fails the run, which can be retried', async (_name, reply) => {
    const model = await startScriptedModel(() => reply);
    const keyed = withEnv(app, model.env);
    const failed = await review(faultyRepository(), keyed);
    expect(failed.run.state).toBe('failed');
    expect(failed.run.problem).toMatch(/^The test and value review failed\. [^\n]+$/);
    expect(failed.findings).toHaveLength(2);

    model.script = () => undefined;
    const retried = await settle(keyed, retryRun(keyed, 'test', { runId: failed.run.id }));
    expect(retried.run).toMatchObject({ state: 'awaiting_approval', problem: null });
    expect(retried.reviews.map(({ key, status }) => `${key} ${status}`)).toEqual([
      'REVIEW-test-001 completed',
      'REVIEW-value-001 completed',
    ]);
    expect(retried.tasks.map(({ key }) => key)).toEqual(['TASK-101', 'TASK-102']);
    expect(retried.run.usage.calls).toBeGreaterThanOrEqual(2);
    await model.close();
  });

  it('can be waived, and waives with it only the findings that a person names', async () => {
    const model = await startScriptedModel(() => ({ status: 401 }));
    const { run } = await review(faultyRepository(), withEnv(app, model.env));
    const alone = await settle(app, waiveRun(app, 'test', { runId: run.id, reason: 'A spike' }));
    expect(alone.run.state).toBe('awaiting_approval');
    expect(alone.tasks.map(({ status }) => status)).toEqual(['pending', 'pending']);

    const other = await review(faultyRepository(), withEnv(app, model.env));
    const findings = other.findings.map(({ id }) => id);
    const waived = await settle(
      app,
      waiveRun(app, 'test', { runId: other.run.id, reason: 'A spike', findings }),
    );
    expect(waived.run.state).toBe('complete');
    expect(waived.findings.map((f) => [f.status, f.statusReason])).toEqual([
      ['waived', 'A spike'],
      ['waived', 'A spike'],
    ]);
    await model.close();
  });
});

describe('triage', () => {
  const both = ['TASK-101', 'TASK-102'];

  it('completes a run whose findings are all dismissed, and keeps them dismissed', async () => {
    const repo = faultyRepository();
    const { run } = await review(repo);
    const request = { runId: run.id, findings: both, reason: 'Local only' };
    expect((await dismissFindings(app, 'test', request)).state).toBe('complete');

    repo.commit({ 'src/agent.js': `// Moved down.\n${TLS_OFF}` });
    const next = await review(repo);
    expect(next.run.state).toBe('complete');
    expect(next.findings.map((f) => f.statusReason)).toEqual(['Local only', 'Local only']);

    const undo = { runId: next.run.id, findings: ['REVIEW-value-002/F-001'] };
    expect((await reopenFindings(app, 'test', undo)).state).toBe('awaiting_approval');
    expect((await review(repo)).findings.map(({ status }) => status)).toEqual([
      'dismissed',
      'open',
    ]);
  });

  describe('a dismissal on main', () => {
    async function dismissedOnMain() {
      const repo = new TestRepository({ 'README.md': 'Shop\n' });
      repo.commit({ 'src/agent.js': TLS_OFF });
      const { run } = await review(repo);
      const request = { runId: run.id, findings: ['TASK-101'], reason: 'Local only' };
      await dismissFindings(app, 'test', request);
      repo.commit({ 'src/agent.js': null });
      await review(repo);
      repo.branch('again', { 'src/agent.js': TLS_OFF });
      return repo;
    }

    it('holds on a branch, after later reviews of main', async () => {
      const { findings } = await review(await dismissedOnMain());
      expect(findings).toMatchObject([{ status: 'dismissed', statusReason: 'Local only' }]);
    });

    it('no longer holds on a branch that reopened the finding', async () => {
      const repo = await dismissedOnMain();
      const { run, findings } = await review(repo);
      await reopenFindings(app, 'test', { runId: run.id, findings: [findings[0]!.id] });
      for (const push of ['second', 'third']) {
        repo.commit({ 'README.md': push });
        expect((await review(repo)).findings).toMatchObject([{ status: 'open' }]);
      }
    });
  });

  it('takes the task from a finding whose priority falls under the threshold', async () => {
    const { run } = await review(faultyRepository({ 'src/agent.js': TLS_OFF }));
    const change = { runId: run.id, findings: ['TASK-101'] };
    const lowered = await settle(app, setPriority(app, 'test', { ...change, priority: 'P3' }));
    expect(lowered).toMatchObject({
      run: { state: 'complete' },
      tasks: [{ status: 'cancelled' }],
      reviews: [{ version: '1.0.0' }, { version: '1.0.1' }],
    });
  });

  it('makes a task of a finding under the thresholds', async () => {
    const source = faultyRepository({ 'src/agent.js': TLS_OFF }).path;
    const config = { confidence_threshold: 100 };
    const { run, findings } = await settle(app, startReview(app, 'test', { source, config }));
    expect(run.state).toBe('complete');

    const request = { runId: run.id, findings: [findings[0]!.id], asTask: true };
    expect(await settle(app, reopenFindings(app, 'test', request))).toMatchObject({
      run: { state: 'awaiting_approval' },
      tasks: [{ key: 'TASK-101', status: 'pending' }],
      reviews: [{ version: '1.0.0' }, { version: '1.1.0' }],
    });
  });
});

describe("a repository's own settings", () => {
  const file = (body: string) => ({ '.fixpoint.yaml': `code_review_dispatch:\n  ${body}\n` });

  it('come from the base, so a branch cannot loosen its own review', async () => {
    const repo = faultyRepository(
      { 'src/agent.js': TLS_OFF, ...file('ignore: ["src/**"]') },
      file('max_fix_iterations: 5'),
    );
    const { run } = await review(repo);
    expect(run).toMatchObject({
      state: 'awaiting_approval',
      settings: { ignore: [], max_fix_iterations: 5 },
    });
  });

  it('yield to the dashboard, which yields to --config', async () => {
    const repo = faultyRepository(
      undefined,
      file('{timeout_seconds: 1, budget_usd: 1, max_concurrency: 1}'),
    );
    const { repositoryId } = (await review(repo)).run;
    await saveSettings(app, 'test', {
      repositoryId,
      values: { budget_usd: 2, max_concurrency: 2 },
    });
    const run = await startReview(app, 'test', {
      source: repo.path,
      config: { max_concurrency: 3 },
    });
    expect(run.settings).toMatchObject({ timeout_seconds: 1, budget_usd: 2, max_concurrency: 3 });
  });

  it('run no command until a person trusts that exact text', async () => {
    const repo = faultyRepository(undefined, file('checks: [make test]'));
    const { run } = await review(repo);
    expect(run.settings.checks).toEqual([]);
    expect(run.warnings).toEqual([
      expect.stringMatching(/sets checks, which will not take effect/),
    ]);

    const { values } = (await resolveRunConfig(app, run)).untrusted!;
    await trustSettings(app, 'test', { repositoryId: run.repositoryId, values });
    expect((await review(repo)).run.settings.checks).toEqual(['make test']);

    const base = repo.commit(file('checks: [make test deploy]'));
    repo.commit({ 'src/two.js': 'export const two = 2;\n' });
    expect((await startReview(app, 'test', { source: repo.path, base })).settings.checks).toEqual(
      [],
    );
  });
});
