import { afterAll, beforeAll, beforeEach, expect, it, vi } from 'vitest';
import { localSession } from '@/server/cli/session/local-session';
import {
  spentOn,
  usageOfAll,
  type CaseReview,
  type Evaluation,
} from '@/server/domain/evaluation/evaluation';
import { effortOf, markCases, scoreOf } from '@/server/domain/evaluation/score';
import { NO_USAGE } from '@/server/domain/runs/usage';
import { DEFAULT_CONFIG, type ConfigLayer } from '@/server/domain/settings/config';
import { startReview } from '@/server/services/runs/start-review';
import { dismissFindings } from '@/server/services/triage/triage';
import { listTables } from '@/server/store/operate/backup/catalogue';
import { settle, useApp, withEnv } from '@/testing/app';
import { buggyHistory, everyAddedLine, HINDSIGHT, threeReviewers } from '@/testing/buggy-history';
import { TestRepository } from '@/testing/repository';
import {
  reportFindings,
  startScriptedModel,
  verification,
  type ScriptedModel,
} from '@/testing/scripted-model';
import { estimateCost } from './estimate-cost';
import { latestEvaluation, type JobRef } from './evaluate';

const app = useApp();
const { repo, bugs, others } = buggyHistory();
let model: ScriptedModel;

beforeAll(async () => {
  model = await startScriptedModel();
});
beforeEach(() => {
  model.script = threeReviewers;
  model.requests.length = 0;
});
afterAll(() => model.close());

const api = () => localSession(withEnv(app, model.env)).api;

/** Each token of input costs a thousandth of a dollar. */
function using(...names: string[]): ConfigLayer {
  const review = names.map((name) => `claude-${name}`);
  return {
    models: { review },
    prices: review.map((id) => ({ model: id, input: 1000, output: 0 })),
  };
}

async function endOf(job: JobRef) {
  for (;;) {
    const { end } = await api().evaluations.poll.query({ ...job, after: 0 });
    if (end) return end;
  }
}

async function prepare(
  config: ConfigLayer,
  { source = repo.path, fresh = false, cases = 20 } = {},
) {
  const { repository } = await api().repositories.add.mutate({ source });
  const order = { repositoryId: repository.id, config, fresh, cases };
  const job = await api().evaluations.prepare.mutate(order);
  const end = await endOf(job);
  if (end.kind !== 'planned') throw new Error('It joined an evaluation.');
  return { job, order, estimate: end.estimate };
}

async function resultOf(job: JobRef) {
  const end = await endOf(job);
  if (end.kind !== 'ran') throw new Error('It was only planned.');
  return end;
}

async function evaluate(...order: Parameters<typeof prepare>) {
  const { job, estimate } = await prepare(...order);
  return { estimate, ...(await resultOf(await api().evaluations.start.mutate(job))) };
}

function scores(evaluation: Evaluation, name: string, confidence_threshold = 80) {
  const thresholds = { fix_threshold: 'high', confidence_threshold } as const;
  const score = scoreOf(markCases(evaluation, `claude-${name}`, thresholds));
  const [found, blocked] = [score.bugsPointedAt, score.othersBlocked];
  return [`${found.count}/${found.of}`, `${blocked.count}/${blocked.of}`, score.net?.value];
}

async function filledTables() {
  const client = await app.db.pool.connect();
  const filled = [];
  for (const { name } of await listTables(client)) {
    if ((await client.query(`SELECT 1 FROM "${name}" LIMIT 1`)).rowCount) filled.push(name);
  }
  client.release();
  return filled;
}

it('scores a model that knows the answers, a silent one and a noisy one, and stores only that', async () => {
  const config = using('knowing', 'silent', 'noisy');
  const { job, estimate } = await prepare(config);
  expect(model.requests).toEqual([]);
  expect(await latestEvaluation(app, null)).toBeNull();
  expect(estimate.warnings[0]).toBe(
    'The history gives only 2 of the 20 bugs asked for, from 2 fixes.',
  );

  const { evaluation, stoppedBecause } = await resultOf(await api().evaluations.start.mutate(job));
  expect(stoppedBecause).toBeNull();
  expect(evaluation.cases.map(({ commit }) => commit).sort()).toEqual([...bugs, ...others].sort());
  expect(scores(evaluation, 'knowing')).toEqual(['2/2', '0/2', 1]);
  expect(scores(evaluation, 'silent')).toEqual(['0/2', '0/2', 0]);
  expect(scores(evaluation, 'noisy')).toEqual(['0/2', '2/2', -1]);
  expect(usageOfAll(evaluation.reviews).calls).toBe(model.requests.length);
  const { low, high } = estimate.models[0]!.costUsd!;
  expect(effortOf(evaluation, 'claude-knowing').usage.costUsd).toSatisfy(
    (cost: number) => cost > low && cost < high,
  );
  expect(await filledTables()).toEqual([
    'CacheEntry',
    'Evaluation',
    'EvaluationReview',
    'Repository',
  ]);

  expect(await latestEvaluation(app, job.repositoryId)).toEqual(evaluation);

  model.requests.length = 0;
  const added = await evaluate(using('knowing', 'new'));
  expect(new Set(model.requests.map((request) => request.model))).toEqual(new Set(['claude-new']));
  expect(scores(added.evaluation, 'knowing')).toEqual(['2/2', '0/2', 1]);
  expect(spentOn(added.evaluation.reviews).calls).toBe(8);
  const anew = await prepare(using('knowing', 'new'), { fresh: true });
  expect(anew.estimate.models.map(({ reviews }) => reviews)).toEqual([4, 4]);
});

it('lets no later message, file, rule, finding or answer reach a prompt or a tool', async () => {
  const config = { ...using('curious'), conventions: [{ text: HINDSIGHT }] };
  model.script = (request) =>
    request.reviewer === 'value'
      ? reportFindings({ ...everyAddedLine(request)[0]!, title: `Known by ${HINDSIGHT}` })
      : undefined;
  const order = { source: repo.path, config, base: `${bugs[0]}^`, head: bugs[0] };
  const keyed = withEnv(app, model.env);
  const { run, findings } = await settle(keyed, startReview(keyed, 'test', order));
  const findingIds = findings.map(({ id }) => id);
  await dismissFindings(app, 'test', { runId: run.id, findings: findingIds, reason: HINDSIGHT });
  repo.write({ 'src/total.js': HINDSIGHT });

  model.requests.length = 0;
  model.script = (request) => {
    if (request.turn > 0) return threeReviewers({ ...request, model: 'knowing' });
    const read = (path: string) => ({ name: 'read_file', input: { path } });
    const search = { name: 'search', input: { pattern: 'HIND|cents', regex: true } };
    const paths = ['src/total.js', 'src/share.js', 'CLAUDE.md', 'main:CLAUDE.md', '.git/logs/HEAD'];
    return { toolCalls: [...paths.map(read), search, { name: 'list_files', input: {} }] };
  };
  const { evaluation } = await evaluate(config).finally(() => repo.git('checkout', '.'));

  expect(scores(evaluation, 'curious')).toEqual(['2/2', '0/2', 1]);
  const sent = JSON.stringify([model.requests.map(({ body }) => body), evaluation.reviews]);
  expect(sent).not.toContain(HINDSIGHT);
  const ofFirstBug = model.requests.filter(({ files }) => files.includes('src/total.js'));
  expect(ofFirstBug[0]!.prompt).toMatch(/Prices are cents.*Add total/s);
  const seen = ofFirstBug.at(-1)!.toolResults;
  expect(seen.map(({ isError }) => isError)).toEqual([
    false,
    true,
    false,
    true,
    true,
    false,
    false,
  ]);
  expect(seen[0]!.text).toContain('price - tax');
});

it('counts a finding only at the thresholds at which a real review would have it block', async () => {
  model.script = (request) => {
    if (request.kind === 'verify') {
      if (request.prompt.includes('Add net')) return verification('refuted');
      return verification('confirmed', request.prompt.includes('Add total') ? 99 : 70);
    }
    const last = everyAddedLine(request).at(-1)!;
    const confidence = last.file === 'src/total.js' ? 60 : 95;
    const priority = last.file === 'src/rate.js' ? 'P2' : 'P1';
    return reportFindings({ ...last, confidence, priority });
  };
  const { evaluation } = await evaluate(using('unsure'));
  expect([60, 61, 70, 71].map((at) => scores(evaluation, 'unsure', at).slice(0, 2))).toEqual([
    ['2/2', '0/2'],
    ['1/2', '0/2'],
    ['1/2', '0/2'],
    ['0/2', '0/2'],
  ]);
});

it('names a failed review, counts it as neither kind, and then pays only for what failed', async () => {
  const config = using('flaky-knowing', 'down');
  model.script = (request) =>
    request.model === 'claude-down' ||
    (request.kind === 'verify' && request.prompt.includes('Add total'))
      ? { status: 400, message: 'Out of order' }
      : threeReviewers(request);
  const { evaluation, stoppedBecause } = await evaluate(config);
  expect(scores(evaluation, 'flaky-knowing')).toEqual(['1/1', '0/2', 1]);
  expect(effortOf(evaluation, 'claude-flaky-knowing').failed).toEqual([
    { commit: bugs[0], reason: expect.stringContaining('Out of order') },
  ]);
  expect(scores(evaluation, 'down')).toEqual(['0/0', '0/0', undefined]);
  expect(effortOf(evaluation, 'claude-down')).toMatchObject({ pending: 1, failed: { length: 3 } });
  expect(stoppedBecause).toBe('claude-down failed 3 reviews in a row.');

  model.script = threeReviewers;
  model.requests.length = 0;
  const again = await evaluate(config);
  const repeated = model.requests.filter((request) => request.model !== 'claude-down');
  expect(repeated.map(({ kind }) => kind)).toEqual(['verify']);
  expect(scores(again.evaluation, 'flaky-knowing')).toEqual(['2/2', '0/2', 1]);
});

it('keeps one budget across its reviews and a stop, and asks no question twice', async () => {
  const config = { ...using('dear-knowing'), max_concurrency: 1 };
  const first = await evaluate({ ...config, budget_usd: 3 });
  expect(first.stoppedBecause).toContain('The budget of $3 does not cover another call');
  const second = await evaluate({ ...config, budget_usd: 13 });
  expect(second.stoppedBecause).toContain('The budget of $13.00 does not cover another review');
  expect(spentOn(second.evaluation.reviews).costUsd).toBeLessThan(13);
  expect(effortOf(second.evaluation, 'claude-dear-knowing')).toMatchObject({
    pending: 2,
    failed: [],
  });

  let stalled = 0;
  model.script = (request) => {
    if (request.kind !== 'verify') return threeReviewers(request);
    stalled += 1;
    return { fault: 'stall' };
  };
  const { job, order } = await prepare(config);
  const running = await api().evaluations.start.mutate(job);
  await vi.waitUntil(() => stalled, { timeout: 60_000 });
  expect(await api().evaluations.prepare.mutate(order)).toEqual(running);
  await expect(prepare(using('other'))).rejects.toThrow('Another evaluation of this repository');
  await api().evaluations.stop.mutate(running);
  expect((await resultOf(running)).stoppedBecause).toBe('It was interrupted.');

  model.script = threeReviewers;
  repo.commit({ 'NEWS.md': 'The branch moves on.\n' });
  const { evaluation } = await evaluate(config);
  expect(evaluation.id).toBe(first.evaluation.id);
  expect(scores(evaluation, 'dear-knowing')).toEqual(['2/2', '0/2', 1]);
  expect([model.requests.length - stalled, spentOn(evaluation.reviews).calls]).toEqual([10, 10]);
});

it('gives an unknown cost as unknown, and does not spend it against a budget', async () => {
  const config = { models: { review: ['claude-unpriced'] } };
  const limited = await evaluate({ ...config, budget_usd: 5 }, { cases: 1 });
  expect(limited.estimate.models[0]).toMatchObject({ reviews: 2, costUsd: null });
  expect(limited.stoppedBecause).toContain('budget_usd cannot be kept');
  expect(model.requests).toEqual([]);
  const { evaluation } = await evaluate(config, { cases: 1 });
  expect(effortOf(evaluation, 'claude-unpriced')).toMatchObject({
    usage: { calls: 4, costUsd: null },
    costPerReview: null,
  });
});

it('estimates from what a model has cost, once it has made enough reviews', () => {
  const review = (costUsd: number | null): CaseReview => ({
    commit: 'a',
    model: 'agent',
    outcome: costUsd === null ? { status: 'pending' } : { status: 'reviewed', findings: [] },
    usage: { ...NO_USAGE, costUsd: costUsd ?? 0 },
    seconds: 0,
    isReused: false,
  });
  const after = (...costs: number[]) => {
    const reviews = [...costs, null, null].map(review);
    return estimateCost('agent', { reviews, prompts: new Map(), config: DEFAULT_CONFIG }).costUsd;
  };
  expect(after(1, 3, 1, 3, 1)).toBeNull();
  expect(after(1, 3, 1, 3, 1, 3)).toEqual({
    value: 4,
    low: expect.closeTo(1.7, 1),
    high: expect.closeTo(6.3, 1),
  });
});

it('says what is missing: a model, the history, or fixes', async () => {
  const { repository } = await api().repositories.add.mutate({ source: repo.path });
  const keyless = await localSession(app).api.evaluations.prepare.mutate({
    repositoryId: repository.id,
  });
  await expect(endOf(keyless)).rejects.toThrow(/no model to evaluate.*Set ANTHROPIC_API_KEY/);
  const on = ({ path }: TestRepository) => prepare(using('any'), { source: path });
  await expect(on(repo.clone('--depth=3'))).rejects.toThrow('Run "git fetch --unshallow"');
  const young = new TestRepository({ 'a.js': 'export const a = 1;\n' });
  await expect(on(young)).rejects.toThrow('too few bug fixes to evaluate on: no commit has "fix"');
  young.commit({ 'a.js': 'export const a = 2;\n' }, 'Fix a');
  await expect(on(young)).rejects.toThrow('no fix leads back to one commit');
});
