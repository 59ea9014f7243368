import { spawnSync } from 'node:child_process';
import { describe, expect, it } from 'vitest';
import { startNow } from '@/server/git/ranges/work-start';
import { packagePath } from '@/server/platform/package-root';
import { noteWatcher, runsOfDeadWatchers } from '@/server/platform/watcher-notes';
import { cancelRun } from '@/server/services/runs/cancel-run';
import { retryRun } from '@/server/services/runs/retry-run';
import { eventsAfter } from '@/server/store/runs/events';
import { settle, useApp } from '@/testing/app';
import { EVAL_OF_INPUT, faultyRepository } from '@/testing/faulty-repository';
import { GatedAgent } from '@/testing/gated-agent';
import { TestRepository } from '@/testing/repository';
import { closeLostWatches } from './close-lost-watches';
import { reviewCommit } from '@/server/services/agent-gate/request-review';
import { beginWatch, finishWatch, type WatchEnd } from './watch-agent';

const app = useApp();

async function watched(repo = new TestRepository({ 'a.js': 'let a;\n' }), order = {}) {
  const agent = new GatedAgent(app, repo);
  const watch = {
    sessionId: agent.sessionId,
    cwd: repo.path,
    beganAt: Date.now() + 1000,
    ...order,
  };
  const { id: runId } = (await beginWatch(app, watch))!;
  const finish = (end: Partial<WatchEnd>) =>
    settle(
      app,
      finishWatch(app, { ...watch, runId, triggers: [], edited: false, failure: null, ...end }),
    );
  return { agent, repo, runId, finish };
}

it('reviews the commits and files that the agent made, and nothing older', async () => {
  const repo = faultyRepository();
  const { agent, runId, finish } = await watched(repo, { start: await startNow(repo.path) });
  expect(await agent.states()).toEqual(['working']);
  repo.commit({ 'parse.js': EVAL_OF_INPUT });
  repo.write({ 'late.js': 'let late;\n' });
  const { run } = await finish({ triggers: ['code_changes_done', 'task_complete'] });
  expect(run).toMatchObject({ id: runId, state: 'awaiting_approval', uncommitted: true });
  const messages = (await eventsAfter(app.db, runId, 0)).flatMap(({ message }) => message ?? []);
  expect(messages[0]).toEqual({
    message_type: 'REVIEW_TRIGGERED',
    trigger: 'task_complete',
    session_id: agent.sessionId,
    files_modified: ['late.js', 'parse.js'],
  });
  expect(messages.at(-1)?.message_type).toBe('FIX_REQUIRED');
});

it('leaves an unreviewed run of an agent that died, which a retry reviews', async () => {
  const { agent, repo, runId, finish } = await watched();
  repo.write({ 'parse.js': EVAL_OF_INPUT });
  expect((await finish({ failure: 'API Error' })).run).toMatchObject({
    state: 'failed',
    problem:
      'Not reviewed: the agent failed (API Error). Retry this run to review what it changed.',
  });
  expect(await agent.coverage()).toMatchObject({ finished: 1, unreviewed: 1 });
  expect((await settle(app, retryRun(app, 'lead', { runId }))).run.state).toBe('awaiting_approval');
  expect(await agent.coverage()).toMatchObject({ finished: 1, unreviewed: 0 });
});

it.each([
  [null, 'complete'],
  ['API Error', 'cancelled'],
])('counts no task for an agent that changed nothing (failure: %s)', async (failure, state) => {
  const { agent, finish } = await watched(faultyRepository());
  expect((await finish({ failure })).run.state).toBe(state);
  expect(await agent.coverage()).toMatchObject({ finished: 0 });
});

it('shares its run with the hooks, so that one piece of work is reviewed once', async () => {
  const { agent, repo, finish } = await watched();
  repo.write({ 'b.js': 'let b;\n' });
  expect(await agent.stop()).toBe('pass');
  await finish({ triggers: ['task_complete'] });
  expect(await agent.states()).toEqual(['complete']);
});

it('leaves the session to its hooks once a cancelled watch is over', async () => {
  const { agent, repo, runId, finish } = await watched();
  await cancelRun(app, 'lead', { runId });
  await finish({});
  await agent.start('Go on');
  repo.write({ 'parse.js': EVAL_OF_INPUT });
  await agent.hook('SessionEnd');
  expect(await agent.states()).toEqual(['cancelled', 'failed']);
});

describe('a watcher that was killed', () => {
  function dieWatching(runId: string) {
    const script = `require('./server/platform/watcher-notes.ts').noteWatcher(...process.argv.slice(1))
      .then(() => process.kill(process.pid, 'SIGKILL'))`;
    const args = ['--require', 'tsx/cjs', '-e', script, app.home, runId];
    expect(spawnSync(process.execPath, args, { cwd: packagePath() }).signal).toBe('SIGKILL');
  }

  it('has its run cancelled, and its work listed until the session has it reviewed', async () => {
    const { agent, repo, runId } = await watched();
    repo.write({ 'b.js': 'let b;\n' });
    dieWatching(runId);
    await closeLostWatches(app);
    expect(await agent.states()).toEqual(['cancelled']);
    expect(await agent.coverage()).toMatchObject({
      unattended: 1,
      listed: [{ reason: 'Not reviewed: its watcher ended without handing the work in.' }],
    });
    expect(await agent.stop()).toBe('pass');
    expect(await agent.coverage()).toMatchObject({ finished: 1, unreviewed: 0 });
  });

  it('does not disturb a live watcher of the same session', async () => {
    const { agent, repo, runId } = await watched();
    dieWatching(runId);
    const next = await watched(repo, { sessionId: agent.sessionId });
    await noteWatcher(app.home, next.runId);
    await closeLostWatches(app);
    expect(await agent.states()).toEqual(['cancelled', 'working']);
    expect(await agent.coverage()).toMatchObject({ finished: 0 });
    repo.write({ 'b.js': 'let b;\n' });
    const { run } = await next.finish({ triggers: ['task_complete'] });
    expect(run).toMatchObject({ id: next.runId, state: 'complete' });
  });

  it('leaves a run that the hooks took over to the hooks', async () => {
    const { agent, repo, runId } = await watched();
    repo.write({ 'parse.js': EVAL_OF_INPUT });
    expect(await agent.stop()).toBe('block');
    dieWatching(runId);
    await closeLostWatches(app);
    await agent.hook('SessionEnd');
    expect(await agent.states()).toEqual(['escalated']);
  });

  it('is forgotten when its run no longer exists', async () => {
    dieWatching('gone');
    expect(await runsOfDeadWatchers(app.home)).toEqual(['gone']);
    await closeLostWatches(app);
    expect(await runsOfDeadWatchers(app.home)).toEqual([]);
  });
});

it('reviews a commit once, if commit is a trigger', async () => {
  const made = ({ path }: TestRepository) => reviewCommit(app, { cwd: path, commit: 'HEAD' });
  expect(await made(faultyRepository())).toBeNull();
  const repo = faultyRepository(undefined, {
    'config.yaml': 'code_review_dispatch: {triggers: [commit]}',
  });
  const run = await made(repo);
  expect(run).toMatchObject({ state: 'queued', trigger: 'commit', branch: 'feat/pay' });
  expect((await made(repo))?.id).toBe(run?.id);
});
