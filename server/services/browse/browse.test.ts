import { rmSync } from 'node:fs';
import { expect, it } from 'vitest';
import { approveFix } from '@/server/services/runs/approve-fix';
import { startReview } from '@/server/services/runs/start-review';
import { settle, useApp } from '@/testing/app';
import { EVAL_OF_INPUT, faultyRepository, TLS_OFF } from '@/testing/faulty-repository';
import { compareReviews, showReview } from './review-page';
import { showDiff, showFile } from './reviewed-code';
import { showTask } from './task-page';

const app = useApp();

function review(repo) {
  return settle(app, startReview(app, 'tester', { source: repo.path, reviewers: ['value'] }));
}

it('masks secrets on both sides of a diff and in the lines around it', async () => {
  const token = (letter) => `const token = '${['ghp', letter.repeat(36)].join('_')}';\n`;
  const repo = faultyRepository({ 'key.js': token('b') }, { 'key.js': token('a') });
  const runId = (await review(repo)).run.id;

  const { files } = await showDiff(app, { runId });

  expect(files[0].hunks[0].lines).toEqual([
    "-const token = '[masked]';",
    "+const token = '[masked]';",
  ]);
  expect(await showFile(app, { runId, path: 'key.js' })).toBe("const token = '[masked]';\n");
  expect(await showFile(app, { runId, path: 'missing.js' })).toBeNull();
});

it('sends a large file only when it is asked for, and says when the repository is gone', async () => {
  const repo = faultyRepository({
    'a.txt': 'small\n',
    'b.txt': `${'word '.repeat(20_000)}\n`.repeat(31),
  });
  const { run, repository } = await review(repo);

  const whole = await showDiff(app, { runId: run.id });
  const one = await showDiff(app, { runId: run.id, path: 'b.txt' });
  expect(whole.files.map(({ hunks }) => hunks && hunks[0].lines)).toEqual([['+small'], null]);
  expect(one.files.map(({ hunks }) => hunks[0].lines.length)).toEqual([31]);

  rmSync(repo.path, { recursive: true });
  expect(await showDiff(app, { runId: run.id })).toEqual({
    kind: 'unavailable',
    reason: `The repository is no longer at ${repository.path}. Put it back to see the diff.`,
  });
});

it('links the reviews of a branch and tells what changed between them', async () => {
  const repo = faultyRepository({ 'agent.js': TLS_OFF, 'parse.js': EVAL_OF_INPUT });
  const ids = [];
  for (const push of [{}, { 'agent.js': null }, { 'agent.js': TLS_OFF }]) {
    repo.commit(push);
    ids.push((await review(repo)).reviews[0].id);
  }
  const changes = async (earlier, later) =>
    Object.entries(await compareReviews(app, { earlier, later })).flatMap(([kind, findings]) =>
      findings.map(({ file }) => `${kind} ${file}`),
    );

  expect(await changes(ids[0], ids[1])).toEqual(['ongoing parse.js', 'resolved agent.js']);
  expect(await changes(ids[1], ids[2])).toEqual(['regressed agent.js', 'ongoing parse.js']);
  const { neighbours, versions } = await showReview(app, ids[0]);
  expect(neighbours).toMatchObject({
    previous: null,
    next: { id: ids[1] },
    latest: { id: ids[2] },
  });
  expect(versions.map(({ version }) => version)).toEqual(['2.0.0', '1.0.0']);
});

it('shows a task with only its own part of an attempt', async () => {
  const { run, tasks } = await review(faultyRepository({ 'a.js': TLS_OFF, 'b.js': TLS_OFF }));
  await settle(app, approveFix(app, 'tester', { runId: run.id }));

  const { attempts } = await showTask(app, tasks[0].id);

  expect(attempts).toMatchObject([
    { number: 1, outcome: 'accepted', verdict: { verdict: 'resolved' } },
  ]);
  expect(attempts[0].patch.match(/^\+\+\+ .*/gm)).toEqual(['+++ b/a.js']);
});
