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
});
