import { expect, it, onTestFinished } from 'vitest';
import type { ConfigLayer } from '@/server/domain/settings/config';
import { approveFix } from '@/server/services/runs/approve-fix';
import { requestApply } from '@/server/services/runs/request-apply';
import type { LoadedRun } from '@/server/services/runs/run-contents';
import { startReview } from '@/server/services/runs/start-review';
import { saveSettings } from '@/server/services/settings/edit-settings';
import { dismissFindings, reopenFindings } from '@/server/services/triage/triage';
import { settle, useApp, withEnv } from '@/testing/app';
import { EVAL_OF_INPUT, faultyRepository, TLS_OFF } from '@/testing/faulty-repository';
import { reportFindings, startScriptedModel } from '@/testing/scripted-model';
import { countFindings } from './count-findings';
import { showInsights } from './show-insights';

const app = useApp();
const HOUR = 3_600_000;
const NO_SPEND = { runs: 0, unpricedRuns: 0, tokens: 0, costUsd: 0 };

const review = (source: string, config?: ConfigLayer, on = app) =>
  settle(on, startReview(on, 'author', { source, config, reviewers: ['value'] }));
const insightsOf = ({ run }: LoadedRun) =>
  showInsights(app, { repositoryId: run.repositoryId, period: '7d' });
const taskIn = ({ tasks }: LoadedRun, file: string) =>
  tasks.find(({ finding }) => finding.file === file)!;

function groupOf({ finding }: ReturnType<typeof taskIn>, accepted: number, dismissed: number) {
  const { priority, confidence } = finding;
  return { priority, confidence, isArgued: false, own: {}, findings: 1, accepted, dismissed };
}

it('counts a finding once across pushes, with what people decided', async () => {
  const repo = faultyRepository({ 'src/agent.js': TLS_OFF, 'src/parse.js': EVAL_OF_INPUT });
  const first = await review(repo.path);
  const { repositoryId } = first.run;
  const findings = [taskIn(first, 'src/parse.js').key];
  await dismissFindings(app, 'lead', { runId: first.run.id, findings, reason: 'Trusted input' });
  await app.db.sql.finding.updateMany({
    where: { repositoryId },
    data: { createdAt: new Date(Date.now() - 48 * HOUR) },
  });
  await countFindings(app, repositoryId);

  repo.commit({ 'README.md': 'Payments\n' });
  const second = await review(repo.path);
  await settle(app, approveFix(app, 'lead', { runId: second.run.id }));
  await settle(app, requestApply(app, 'lead', { runId: second.run.id }));

  const insights = await insightsOf(second);
  const quiet = { start: expect.any(String), P0: 0, P1: 0, P2: 0, P3: 0 };
  const twoDays = expect.closeTo(48 * HOUR, -6);
  expect(insights).toEqual({
    unit: 'day',
    findings: [quiet, quiet, quiet, quiet, { ...quiet, P0: 2 }, quiet, quiet],
    attempts: [{ number: 1, accepted: 1, rejected: 0, error: 0 }],
    resolution: [{ priority: 'P0', resolved: 1, medianMs: twoDays, p90Ms: twoDays }],
    sources: [
      { kind: 'rule', name: 'eval-of-non-literal', findings: 1, accepted: 0, dismissed: 1 },
      { kind: 'rule', name: 'tls-verification-off', findings: 1, accepted: 1, dismissed: 0 },
    ],
    total: { findings: 2, accepted: 1, dismissed: 1 },
    spend: insights.findings.map(({ start }) => ({ start, ...NO_SPEND })),
    totalSpend: NO_SPEND,
  });
  expect(await countFindings(app, repositoryId)).toEqual([
    groupOf(taskIn(first, 'src/parse.js'), 0, 1),
    groupOf(taskIn(first, 'src/agent.js'), 1, 0),
  ]);
});

it('does not take automatic approval for a person', async () => {
  const loaded = await review(faultyRepository().path, { approval: 'auto' });
  expect(loaded.run.state).toBe('ready_to_apply');
  expect(await countFindings(app, loaded.run.repositoryId)).toEqual([
    groupOf(taskIn(loaded, 'src/agent.js'), 0, 0),
  ]);
});

it('follows a dismissal that is taken back, and a fix made by hand', async () => {
  const repo = faultyRepository();
  const loaded = await review(repo.path);
  const task = taskIn(loaded, 'src/agent.js');
  const request = { runId: loaded.run.id, findings: [task.key], reason: 'Local only' };
  await dismissFindings(app, 'lead', request);
  expect(await countFindings(app, loaded.run.repositoryId)).toEqual([groupOf(task, 0, 1)]);
  await reopenFindings(app, 'lead', request);
  expect(await countFindings(app, loaded.run.repositoryId)).toEqual([groupOf(task, 0, 0)]);

  // The first run is summarised as superseded before the second resolves its finding.
  repo.commit({ 'src/agent.js': TLS_OFF.replace('false', 'true') });
  const queued = await startReview(app, 'author', { source: repo.path, reviewers: ['value'] });
  expect((await insightsOf(loaded)).resolution).toEqual([]);
  await settle(app, queued);
  expect((await insightsOf(loaded)).resolution).toMatchObject([{ priority: 'P0', resolved: 1 }]);
});

it('keeps a fix resolved when a branch that was cut before it is reviewed', async () => {
  const repo = faultyRepository({ 'src/agent.js': TLS_OFF });
  repo.git('branch', 'sibling');
  const { run } = await review(repo.path);
  await settle(app, approveFix(app, 'lead', { runId: run.id }));
  const fixed = await settle(app, requestApply(app, 'lead', { runId: run.id }));
  const before = await insightsOf(fixed);
  expect(before.resolution).toMatchObject([{ priority: 'P0', resolved: 1 }]);

  repo.git('switch', '--quiet', 'sibling');
  expect((await review(repo.path)).tasks).toHaveLength(1);
  expect(await insightsOf(fixed)).toEqual(before);

  repo.git('switch', '--quiet', 'feat/pay');
  repo.commit({ 'src/agent.js': TLS_OFF });
  expect((await insightsOf(await review(repo.path))).resolution).toEqual([]);
});

it('marks in the global preview what a repository sets, here or in its file', async () => {
  const file = { '.fixpoint.yaml': 'code_review_dispatch:\n  fix_threshold: low\n' };
  const loaded = await review(faultyRepository({ 'src/agent.js': TLS_OFF }, file).path);
  const { repositoryId } = loaded.run;
  await saveSettings(app, 'lead', { repositoryId, values: { confidence_threshold: 60 } });
  const group = groupOf(taskIn(loaded, 'src/agent.js'), 0, 0);

  expect((await countFindings(app, null)).filter(({ own }) => own.fix_threshold)).toEqual([
    { ...group, own: { fix_threshold: 'low', confidence_threshold: 60 } },
  ]);
  expect(await countFindings(app, repositoryId)).toEqual([group]);
});

async function modelsThatAgree() {
  const total = 'export const total = (a, b) => a - b;';
  const model = await startScriptedModel(({ kind }) =>
    kind === 'review' ? reportFindings({ file: 'src/total.js', evidence: total }) : undefined,
  );
  onTestFinished(() => model.close());
  const repo = faultyRepository({ 'src/total.js': `${total}\n` });
  return { repo, withModel: withEnv(app, model.env) };
}

it('credits each model with a shared finding, and keeps the cost of the priced one', async () => {
  const { repo, withModel } = await modelsThatAgree();
  const names = ['claude-haiku-5-5', 'claude-unlisted'];
  const loaded = await review(repo.path, { models: { review: names } }, withModel);
  const findings = [taskIn(loaded, 'src/total.js').key];
  await dismissFindings(app, 'lead', { runId: loaded.run.id, findings, reason: 'Meant' });

  const { sources, total, totalSpend } = await insightsOf(loaded);
  const once = { findings: 1, accepted: 0, dismissed: 1 };
  expect(sources).toEqual(names.map((name) => ({ kind: 'model', name, ...once })));
  expect(total).toEqual(once);
  expect(await countFindings(app, loaded.run.repositoryId)).toMatchObject([{ isArgued: true }]);
  expect(loaded.run.usage.costUsd).toBeNull();
  expect(totalSpend).toMatchObject({ runs: 1, unpricedRuns: 1 });
  expect(totalSpend.costUsd).toBeGreaterThan(0);
});

it('keeps an unknown cost apart from a known one', async () => {
  const { repo, withModel } = await modelsThatAgree();
  const tokensOf = ({ run }: LoadedRun) => run.usage.inputTokens + run.usage.outputTokens;

  const unpriced = await review(repo.path, { models: { review: ['claude-unlisted'] } }, withModel);
  const before = await insightsOf(unpriced);
  const tokens = tokensOf(unpriced);
  expect(before.totalSpend).toEqual({ runs: 1, unpricedRuns: 1, tokens, costUsd: null });
  expect(before.sources).toEqual([
    { kind: 'model', name: 'claude-unlisted', findings: 1, accepted: 0, dismissed: 0 },
  ]);

  const priced = await review(repo.path, {}, withModel);
  expect(priced.run.usage.costUsd).toBeGreaterThan(0);
  expect((await insightsOf(priced)).totalSpend).toEqual({
    runs: 2,
    unpricedRuns: 1,
    tokens: tokens + tokensOf(priced),
    costUsd: priced.run.usage.costUsd,
  });
});
