import { expect, it } from 'vitest';
import { planFix } from '@/server/services/runs/plan-fix';
import { startReview } from '@/server/services/runs/start-review';
import { saveSettings } from '@/server/services/settings/edit-settings';
import { setPriority } from '@/server/services/triage/triage';
import { listRuns } from '@/server/store/lists/list-runs';
import { insertRun } from '@/server/store/runs/runs';
import { settle, useApp, withEnv } from '@/testing/app';
import { EVAL_OF_INPUT, faultyRepository, TLS_OFF } from '@/testing/faulty-repository';
import { countWaiting, showInbox } from './inbox';

const app = useApp();

function review(repo) {
  return settle(app, startReview(app, 'tester', { source: repo.path, reviewers: ['value'] }));
}

it('puts the nearest deadline first, and a push does not move it', async () => {
  const [calm, urgent] = [0, 1].map(() => faultyRepository({ 'src/agent.js': TLS_OFF }));
  const prioritise = ({ run, findings }, priority) =>
    setPriority(app, 'tester', { runId: run.id, findings: [findings[0].id], priority });
  const other = await review(calm);
  await prioritise(other, 'P1');
  const first = await review(urgent);
  urgent.commit({ 'README.md': 'More\n' });
  const second = await review(urgent);
  await prioritise(second, 'P0');

  const { waiting } = await showInbox(app);

  expect(waiting.map(({ id }) => id)).toEqual([second.run.id, other.run.id]);
  expect(await countWaiting(app)).toBe(2);
  expect(waiting[0]).toMatchObject({
    blocking: { P0: 1, P1: 0, P2: 0, P3: 0 },
    deadline: { priority: 'P0', at: new Date(first.findings[0].createdAt.getTime() + 3_600_000) },
    noModelLooked: true,
  });
});

it('plans with the fixer that would really run', async () => {
  const { run, tasks } = await review(
    faultyRepository({ 'src/agent.js': TLS_OFF, 'src/parse.js': EVAL_OF_INPUT }),
  );
  const keyed = withEnv(app, { ANTHROPIC_API_KEY: 'never-sent' });
  const useModels = (fix) =>
    saveSettings(app, 'tester', { repositoryId: run.repositoryId, values: { models: { fix } } });

  expect(await planFix(app, run.id)).toMatchObject({
    fixers: { names: ['rule rewrites'], problem: null },
    beyondFixer: [tasks.find(({ finding }) => finding.file === 'src/parse.js').key],
  });
  await useModels(['claude-haiku-5-5', 'claude-opus-5-5']);
  expect(await planFix(keyed, run.id)).toMatchObject({
    fixers: { names: ['claude-haiku-5-5', 'claude-opus-5-5'], problem: null },
    beyondFixer: [],
  });
  await useModels(['gemini-3-pro']);
  expect((await planFix(keyed, run.id)).fixers).toEqual({
    names: [],
    problem: expect.stringContaining('GEMINI_API_KEY'),
  });
});

it('pages through the runs that match, newest first', async () => {
  const { id: _id, usage: _usage, ...run } = (await review(faultyRepository())).run;
  for (let number = 0; number < 60; number += 1) {
    const own = { title: `100% Run ${number}`, createdAt: new Date(number), state: 'cancelled' };
    await insertRun(app.db, { ...run, ...own });
  }
  const filters = { repository: run.repositoryId, status: 'cancelled', q: 'run 100%' };

  const first = await listRuns(app.db, filters);
  const second = await listRuns(app.db, { ...filters, after: first.older });

  expect([...first.rows, ...second.rows].map(({ title }) => title)).toEqual(
    Array.from({ length: 60 }, (_, index) => `100% Run ${59 - index}`),
  );
  expect(await listRuns(app.db, { ...filters, before: second.newer })).toEqual(first);
  expect((await listRuns(app.db, { ...filters, branch: 'main' })).rows).toEqual([]);
  const oldest = await listRuns(app.db, { ...filters, sort: 'oldest', branch: ['PAY', 'main'] });
  expect(oldest.rows.slice(0, 10)).toEqual(second.rows.toReversed());
});

it('pages each group of the inbox by itself, and counts what is on no page', async () => {
  const { id: _id, usage: _usage, ...run } = (await review(faultyRepository())).run;
  for (let number = 0; number < 45; number += 1)
    await insertRun(app.db, { ...run, createdAt: new Date(number), state: 'failed' });
  const failed = ({ waiting }) => waiting.filter(({ state }) => state === 'failed');

  const whole = await showInbox(app);
  const pages = await Promise.all([1, 2, 9].map((page) => showInbox(app, { failed: page })));

  expect(pages.map((page) => failed(page).length)).toEqual([20, 20, 5]);
  expect(pages.flatMap(failed)).toEqual(failed(whole));
  expect(pages[2].groups).toContainEqual({ name: 'failed', total: 45, page: 3 });
  expect(pages[2].waiting.length - 5).toBe(whole.waiting.length - 45);
  expect(pages[2].slas[0]).toEqual({
    priority: 'P0',
    openTasks: whole.waiting.reduce((sum, { blocking }) => sum + blocking.P0, 0),
    dueTimes: expect.arrayContaining([whole.waiting[0].deadline.at.getTime()]),
  });
});
