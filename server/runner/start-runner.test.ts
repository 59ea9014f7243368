import { cpSync, existsSync, mkdirSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, describe, expect, it } from 'vitest';
import { git } from '@/server/git/run-git';
import { approveFix } from '@/server/services/runs/approve-fix';
import { cancelRun } from '@/server/services/runs/cancel-run';
import { requestApply } from '@/server/services/runs/request-apply';
import { retryRun } from '@/server/services/runs/retry-run';
import { loadRunContents } from '@/server/services/runs/run-contents';
import { startReview } from '@/server/services/runs/start-review';
import { executeStep } from '@/server/services/steps/execute-step';
import { getRun } from '@/server/store/runs/runs';
import { claimStep, expireLeases, stepsOfRun, unfinishedStep } from '@/server/store/runs/steps';
import { settle, useApp, withEnv } from '@/testing/app';
import { faultyRepository } from '@/testing/faulty-repository';
import { startScriptedModel } from '@/testing/scripted-model';
import { tempFolder } from '@/testing/temp-folder';
import { startRunner, type Runner } from './start-runner';

const app = useApp();
const runners: Runner[] = [];
afterEach(() => Promise.all(runners.splice(0).map((runner) => runner.stop(0))));

const newRun = () => startReview(app, 'test', { source: faultyRepository().path });
const eventually = <T>(read: () => T) => expect.poll(read, { timeout: 60_000 });
const stateOf = (id: string) => eventually(async () => (await getRun(app.db, id)).state);

describe('the runner', () => {
  it('does each step once, however many runners compete', async () => {
    runners.push(
      startRunner(app, { slots: 2, role: 'server' }),
      startRunner(app, { slots: 2, role: 'server' }),
      startRunner(app, { slots: 2, role: 'server' }),
    );
    const runs = await Promise.all([newRun(), newRun(), newRun(), newRun(), newRun()]);
    for (const { id } of runs) {
      await stateOf(id).toBe('awaiting_approval');
      expect(await stepsOfRun(app.db, id)).toMatchObject([{ status: 'done', token: 1 }]);
    }
  });

  it("takes over a dead worker's step, though its job is lost, and clears its worktrees", async () => {
    const { id } = await newRun();
    await app.db.queue.take(100);
    const dead = (await claimStep(app.db, (await unfinishedStep(app.db, id))!.id))!;
    const leftover = join(app.home, 'work', `${dead.id}-${dead.token}`);
    mkdirSync(leftover, { recursive: true });
    expect(await claimStep(app.db, dead.id)).toBeNull();

    await expireLeases(app.db);
    runners.push(startRunner(app, { slots: 1, role: 'server' }));
    await stateOf(id).toBe('awaiting_approval');
    expect(await stepsOfRun(app.db, id)).toMatchObject([{ token: 2, takeovers: 1 }]);
    expect(existsSync(leftover)).toBe(false);
  });

  it('refuses the result of a worker that was taken over', async () => {
    let thaw = () => {};
    const frozen = new Promise<undefined>((resolve) => (thaw = () => resolve(undefined)));
    const model = await startScriptedModel(() => frozen);
    const { id } = await newRun();
    const step = (await unfinishedStep(app.db, id))!;
    const late = executeStep(withEnv(app, model.env), step.id, new AbortController().signal);
    await eventually(() => model.requests.length).toBeGreaterThan(0);

    await app.db.sql.step.update({ where: { id: step.id }, data: { status: 'pending' } });
    await settle(app, { id });
    thaw();
    await late;

    const { reviews, tasks } = await loadRunContents(app.db, id);
    expect(reviews.map((review) => [review.version, review.reviewerModel])).toEqual([
      ['1.0.0', 'builtin'],
      ['1.0.0', 'builtin'],
    ]);
    expect(tasks).toHaveLength(2);
    await model.close();
  });

  it('hands an unfinished step back when it stops', async () => {
    const model = await startScriptedModel(() => ({ fault: 'stall' }));
    const runner = startRunner(withEnv(app, model.env), { slots: 1, role: 'server' });
    const { id } = await newRun();
    await eventually(() => model.requests.length).toBeGreaterThan(0);
    await runner.stop(0);

    expect(await stepsOfRun(app.db, id)).toMatchObject([{ status: 'pending', takeovers: 0 }]);
    expect((await settle(app, { id })).run.state).toBe('awaiting_approval');
    await model.close();
  });

  it('stops work on a cancelled run and stores none of it', async () => {
    const model = await startScriptedModel(() => ({ fault: 'stall' }));
    const { id } = await newRun();
    const working = settle(withEnv(app, model.env), { id });
    await eventually(() => model.requests.length).toBeGreaterThan(0);
    await cancelRun(app, 'test', { runId: id });

    expect(await working).toMatchObject({ run: { state: 'cancelled' }, reviews: [] });
    await model.close();
  });
});

describe('a step during which processes have died', () => {
  async function stepAfter(deaths: { takeovers: number; trials: number; diedIn?: string }) {
    const { id } = await newRun();
    const step = (await unfinishedStep(app.db, id))!;
    return app.db.sql.step.update({ where: { id: step.id }, data: deaths });
  }

  it('is tried alone, and a trial that ends with SIGTERM does not count', async () => {
    const model = await startScriptedModel(() => ({ fault: 'stall' }));
    const deaths = { takeovers: 5, trials: 3 };
    const steps = [await stepAfter(deaths), await stepAfter(deaths)];
    const now = () =>
      app.db.sql.step.findMany({ where: { id: { in: steps.map(({ id }) => id) } } });
    const trials = async () => (await now()).map((step) => step.trials).sort((a, b) => a - b);
    const stop = new AbortController();
    const working = steps.map(({ id }) => executeStep(withEnv(app, model.env), id, stop.signal));
    await eventually(() => model.requests.length).toBeGreaterThan(0);
    expect(await trials()).toEqual([3, 4]);

    stop.abort();
    await Promise.all(working);
    expect(await trials()).toEqual([3, 3]);
    for (const { runId } of steps)
      expect((await settle(app, { id: runId })).run.state).toBe('awaiting_approval');
    await model.close();
  });

  async function afterLastTrial(diedIn: string) {
    const { id: stepId, runId } = await stepAfter({ takeovers: 6, trials: 4, diedIn });
    const span = { id: stepId, runId, stepId, name: 'Analyzer lint', startedAt: new Date() };
    await app.db.sql.span.create({ data: span });
    return runId;
  }

  it('goes on if they died in different places', async () => {
    const id = await afterLastTrial('Setup');
    expect((await settle(app, { id })).run.state).toBe('awaiting_approval');
  });

  it('fails after its last trial, names where it was, and can be retried', async () => {
    const runId = await afterLastTrial('Analyzer lint');
    expect((await settle(app, { id: runId })).run).toMatchObject({
      state: 'failed',
      problem: expect.stringContaining(
        'died or hung 6 times during this review step, last in "Analyzer lint"',
      ),
    });
    const { run } = await settle(app, retryRun(app, 'test', { runId }));
    expect(run.state).toBe('awaiting_approval');
  });
});

describe('a worker on another host', () => {
  it('reviews and fixes in a clone of its own, and leaves Apply to the server', async () => {
    const origin = faultyRepository();
    const order = { source: `file://${origin.path}`, base: 'main', head: 'feat/pay' };
    const { id, checkout } = await startReview(app, 'test', order);
    const elsewhere = { ...app, home: tempFolder() };
    async function workElsewhere(until: () => Promise<unknown>) {
      renameSync(checkout, `${checkout}.out-of-reach`);
      const worker = startRunner(elsewhere, { slots: 1, role: 'worker' });
      await until().finally(() => worker.stop(0));
      renameSync(`${checkout}.out-of-reach`, checkout);
    }

    await workElsewhere(() => stateOf(id).toBe('awaiting_approval'));
    await approveFix(app, 'test', { runId: id });
    await workElsewhere(() => stateOf(id).toBe('ready_to_apply'));
    const { fixCommit } = await requestApply(app, 'test', { runId: id });
    await workElsewhere(() =>
      eventually(() => app.db.queue.take(1, 'server-steps')).toHaveLength(1),
    );
    runners.push(startRunner(app, { slots: 1, role: 'server' }));
    await stateOf(id).toBe('complete');
    expect(await git(checkout, ['rev-parse', 'feat/pay'])).toBe(fixCommit);
  });

  it("fetches into its own clone, though that has the path of the server's", async () => {
    const origin = faultyRepository();
    const order = { source: `file://${origin.path}`, base: 'main', head: 'feat/pay' };
    const { checkout } = await startReview(app, 'test', order);
    const stale = join(tempFolder(), 'clone');
    cpSync(checkout, stale, { recursive: true });
    origin.commit({ 'README.md': 'Pushed later\n' });
    const { id } = await startReview(app, 'test', order);
    rmSync(checkout, { recursive: true });
    renameSync(stale, checkout);

    runners.push(startRunner(app, { slots: 1, role: 'worker' }));
    await stateOf(id).toBe('awaiting_approval');
    await approveFix(app, 'test', { runId: id });
    await stateOf(id).toBe('ready_to_apply');
    await requestApply(app, 'test', { runId: id });
    const apply = await unfinishedStep(app.db, id);
    await eventually(() => app.db.queue.take(100, 'server-steps')).toContain(apply?.id);
    await cancelRun(app, 'test', { runId: id });
  });

  it('leaves a run with an export_dir to the server', async () => {
    const order = { source: faultyRepository().path, config: { export_dir: 'reviews' } };
    const step = await unfinishedStep(app.db, (await startReview(app, 'test', order)).id);
    runners.push(startRunner(app, { slots: 1, role: 'worker' }));
    await eventually(() => app.db.queue.take(100, 'server-steps')).toContain(step?.id);
  });
});
