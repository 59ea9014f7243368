import { expect, it } from 'vitest';
import { useApp } from '@/testing/app';
import { faultyRepository, TLS_OFF } from '@/testing/faulty-repository';
import { emptyProject, importFiles } from '@/testing/import-files';
import type { TestRepository } from '@/testing/repository';
import { REFUND_REVIEW } from '@/testing/review-documents';
import { asLead } from '@/testing/topics';
import { tracesFile } from '@/testing/traces';

const app = useApp();
const { api, review, topicOf } = asLead(app);

async function carriedOver(from: TestRepository, runId: string, edit = (text: string) => text) {
  const { files } = await api.reviews.tree({ runId });
  const repo = from.clone('--no-single-branch');
  const edited = Object.fromEntries(
    Object.entries(files).map(([name, text]) => [name, edit(text)]),
  );
  const { reviews, errors } = await importFiles(app, repo, edited);
  expect(errors).toEqual([]);
  const { run } = await api.runs.get({ runId: reviews[0]!.run_id });
  return { repo, files, topic: await topicOf(run) };
}

const withoutRecord = (text: string) => text.replace(/,\n {2}"fixpoint": \{[^]*?\n {2}\}/, '');

it.each([
  ['as it is written now', undefined],
  ['that does not say what raised it', withoutRecord],
])('holds a dismissal from a file %s', async (_name, edit) => {
  const origin = faultyRepository({ 'src/agent.js': TLS_OFF });
  const { run } = await review(origin);
  await api.findings.dismiss({ runId: run.id, findings: ['TASK-101'], reason: 'Local only' });
  const { repo } = await carriedOver(origin, run.id, edit);
  repo.commit({ 'src/agent.js': `// Moved down.\n${TLS_OFF}` });
  expect(await review(repo, { base: 'origin/main' })).toMatchObject({
    run: { state: 'complete' },
    findings: [{ status: 'dismissed', statusReason: 'Local only' }],
  });
});

it('keeps cancelled tasks cancelled, and out of the assignments', async () => {
  const origin = faultyRepository();
  const { run } = await review(origin);
  await api.runs.cancel({ runId: run.id });
  const { files, topic } = await carriedOver(origin, run.id);
  expect(JSON.parse(files['assignments.json']!).stats.total_tasks).toBe(0);
  expect(topic).toMatchObject({
    verdict: { kind: 'blocked' },
    runs: [{ state: 'cancelled' }],
    findings: [{ task: { status: 'cancelled' } }, { task: { status: 'cancelled' } }],
  });
});

it('brings back superseded runs, bases, links between reviews and trace charts', async () => {
  const origin = faultyRepository();
  const text = tracesFile({ name: 'answer', steps: [{ name: 'crm', ms: 20 }] });
  const first = await review(origin, {
    attachments: [{ kind: 'traces', name: 'traces.json', text }],
  });
  origin.commit({ 'src/two.js': 'export const two = 2;\n' });
  const second = await review(origin, { base: 'HEAD~1', reviewers: ['value'] });
  const { files, topic } = await carriedOver(origin, second.run.id);

  const [later, earlier] = await Promise.all(
    topic.runs.map(({ id }) => api.runs.get({ runId: id })),
  );
  expect(earlier!.run).toMatchObject({
    state: 'superseded',
    supersededById: later!.run.id,
    baseCommit: first.run.baseCommit,
  });
  expect(later!.run).toMatchObject({ state: 'awaiting_approval', baseCommit: first.run.commit });
  expect(later!.tasks.map(({ key }) => key)).toEqual(['TASK-101', 'TASK-102']);
  expect(earlier!.reviews.map(({ supersededById }) => supersededById)).toEqual([
    null,
    later!.reviews[0]!.id,
    null,
  ]);
  expect(earlier!.reviews[2]!.details.traceStats).toEqual(first.reviews[2]!.details.traceStats);
  expect(earlier!.reviews[2]!.details.traceStats?.traces).toBe(1);
  expect((await api.reviews.tree({ runId: later!.run.id })).files).toEqual(files);
});

it('keeps the addresses of tasks and findings when an edited file is imported', async () => {
  const repo = emptyProject();
  const ids = async (summary: string) => {
    const { reviews } = await importFiles(app, repo, { 'a.md': { summary } });
    const { tasks, findings } = await api.runs.get({ runId: reviews[0]!.run_id });
    return [reviews[0]!.outcome, ...[...tasks, ...findings].map(({ id }) => id)];
  };
  const [, ...before] = await ids('As first written.');
  expect(before).toHaveLength(3);
  expect(await ids('As edited.')).toEqual(['updated', ...before]);
});

it("does not let another tool's clean review end our own finding", async () => {
  const repo = faultyRepository({ 'src/agent.js': TLS_OFF });
  const { run } = await review(repo);
  const created = `${new Date(Date.now() + 60_000).toISOString().slice(0, 19)}Z`;
  const clean = {
    ...REFUND_REVIEW,
    branch: run.branch,
    commit: run.commit.slice(0, 7),
    created,
    findings: [],
    generated_tasks: [],
  };
  expect((await importFiles(app, repo, { 'a.md': clean })).reviews).toMatchObject([
    { run_state: 'awaiting_approval' },
  ]);
});
