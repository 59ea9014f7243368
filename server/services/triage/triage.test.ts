import { describe, expect, it } from 'vitest';
import { downloadPatch } from '@/server/services/export/download-patch';
import { settle, useApp } from '@/testing/app';
import { EVAL_OF_INPUT, faultyRepository, TLS_OFF } from '@/testing/faulty-repository';
import { asLead } from '@/testing/topics';

const app = useApp();
const { api, review, approve, apply, topicOf } = asLead(app);

const SWALLOWED =
  'export function save(store) {\n  try {\n    store.save();\n  } catch (error) {}\n}\n';

it('remembers a priority and a task made by hand at the next commit', async () => {
  const repo = faultyRepository({ 'src/agent.js': TLS_OFF, 'src/save.js': SWALLOWED });
  const runId = (await review(repo)).run.id;
  await api.findings.setPriority({ runId, findings: ['TASK-101'], priority: 'P3' });
  await api.findings.reopen({ runId, findings: ['REVIEW-value-001/F-002'], asTask: true });
  repo.commit({ 'src/agent.js': `// Moved down.\n${TLS_OFF}` });
  const next = await review(repo);
  expect(next.findings).toMatchObject([
    { priority: 'P3', reportedPriority: 'P0' },
    { taskByHand: true },
  ]);
  expect(next.tasks).toMatchObject([{ status: 'pending', finding: { file: 'src/save.js' } }]);
});

it('undoes an earlier decision, and leaves the later ones', async () => {
  const { run } = await review(faultyRepository({ 'src/agent.js': TLS_OFF }));
  const target = { runId: run.id, findings: ['TASK-101'] };
  const standing = async () =>
    (await topicOf(run)).findings.map(({ status, priority, task }) => [
      status,
      priority,
      task?.status,
    ]);
  const lowered = await api.findings.setPriority({ ...target, priority: 'P3' });
  const dismissed = await api.findings.dismiss({ ...target, reason: 'Local only' });
  const reopened = await api.findings.reopen(target);
  expect(await standing()).toEqual([['open', 'P3', 'cancelled']]);

  await api.findings.undo({ decisions: reopened.decisions });
  await api.findings.undo({ decisions: lowered.decisions });
  expect(await standing()).toEqual([['dismissed', 'P0', 'cancelled']]);
  expect((await api.findings.undo({ decisions: dismissed.decisions })).state).toBe(
    'awaiting_approval',
  );
  expect(await standing()).toEqual([['open', 'P0', 'pending']]);
  await expect(api.findings.undo({ decisions: dismissed.decisions })).rejects.toThrow(
    'undone already',
  );
});

it('keeps a decision that is made while the next review runs', async () => {
  const repo = faultyRepository({ 'src/agent.js': TLS_OFF });
  const { run } = await review(repo);
  const next = await api.runs.start({ source: repo.path });
  await api.findings.dismiss({ runId: run.id, findings: ['TASK-101'], reason: 'Local only' });
  expect(await settle(app, next)).toMatchObject({
    run: { state: 'complete' },
    findings: [{ status: 'dismissed' }],
  });
});

it('takes an undone dismissal back from the branch that had inherited it', async () => {
  const repo = faultyRepository({ 'src/agent.js': TLS_OFF });
  const { run } = await review(repo);
  const { decisions } = await api.findings.dismiss({
    runId: run.id,
    findings: ['TASK-101'],
    reason: 'Local only',
  });
  repo.branch('stacked', { 'src/two.js': 'export const two = 2;\n' });
  const heir = await review(repo);
  expect(heir.run.state).toBe('complete');
  await api.findings.undo({ decisions });
  expect((await api.runs.get({ runId: heir.run.id })).run.state).toBe('awaiting_approval');
  expect((await review(repo)).run.state).toBe('awaiting_approval');
});

it("keeps a review's summary and advice in step with its findings", async () => {
  const { run, reviews } = await review(
    faultyRepository({ 'src/agent.js': TLS_OFF, 'src/save.js': SWALLOWED }),
  );
  const words = async () => (await api.browse.review({ id: reviews[1]!.id })).review;
  const { decisions } = await api.findings.dismiss({
    runId: run.id,
    findings: ['TASK-101'],
    reason: 'Local only',
  });
  expect((await words()).summary).toMatch(
    /no model looked\. 2 findings \(1 P0, 1 P2\), none blocking\. .* Set aside: 1 dismissed\.$/,
  );
  expect((await words()).recommendations).not.toContain('Before merging');
  await api.findings.undo({ decisions });
  const { summary, recommendations } = reviews[1]!;
  expect(await words()).toMatchObject({ summary, recommendations });
});

describe('a waiver', () => {
  /** The rules can fix TASK-101 and not TASK-102. */
  async function escalated() {
    const repo = faultyRepository({ 'src/agent.js': TLS_OFF, 'src/parse.js': EVAL_OF_INPUT });
    const { run } = await approve((await review(repo)).run, { guidance: 'Keep it small' });
    expect(run.state).toBe('escalated');
    return { repo, run, waiver: { runId: run.id, reason: 'For now' } };
  }

  it('can be followed by Reopen, Approve and Apply', async () => {
    const { repo, run, waiver } = await escalated();
    await api.runs.waive(waiver);
    await expect(downloadPatch(app, run.id, null)).rejects.toThrow('no accepted patch');
    await api.findings.reopen({ runId: run.id, findings: ['TASK-101'] });
    await approve(run);
    expect((await apply(run)).run).toMatchObject({ state: 'complete', problem: null });
    expect(repo.read('src/agent.js')).not.toContain('false');
  });

  it('is shown, with the attempt that was accepted, and lasts while its fault does', async () => {
    const { repo, run, waiver } = await escalated();
    await settle(app, api.runs.retry({ runId: run.id, attempts: 1 }));
    await api.runs.waive({ ...waiver, keepFixes: true });
    const detail = await api.runs.get({ runId: run.id });
    expect([detail.acceptedAttempt, detail.attempts.length]).toEqual([1, 2]);
    const { waiting } = await api.runs.inbox();
    expect(waiting.find(({ id }) => id === run.id)?.waived).toMatchObject({ P0: 1 });

    await apply(run);
    expect((await review(repo)).run.state).toBe('complete');
    repo.commit({ 'src/parse.js': null });
    await review(repo);
    repo.commit({ 'src/parse.js': EVAL_OF_INPUT });
    expect((await review(repo)).run.state).toBe('awaiting_approval');
  });

  it('leaves what was not chosen waiting for approval', async () => {
    const { run, waiver } = await escalated();
    expect((await api.runs.waive({ ...waiver, findings: ['TASK-102'] })).state).toBe(
      'awaiting_approval',
    );
    expect((await api.runs.get({ runId: run.id })).tasks.map(({ status }) => status)).toEqual([
      'pending',
      'cancelled',
    ]);
  });

  it('aside, guidance holds for more attempts until a person clears it', async () => {
    const { run } = await escalated();
    const kept = await settle(app, api.runs.retry({ runId: run.id, attempts: 1 }));
    const cleared = await settle(app, api.runs.retry({ runId: run.id, attempts: 1, guidance: '' }));
    expect([kept, cleared].map(({ attempts }) => attempts.at(-1)?.guidance)).toEqual([
      'Keep it small',
      null,
    ]);
  });
});
