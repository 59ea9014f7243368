import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { settle, useApp, withEnv } from '@/testing/app';
import { EVAL_OF_INPUT, faultyRepository, TLS_OFF } from '@/testing/faulty-repository';
import { TestRepository } from '@/testing/repository';
import { modelForTest, valueReports } from '@/testing/review-branch';
import { tempFolder } from '@/testing/temp-folder';
import { asLead, sarifOn } from '@/testing/topics';

const app = useApp();
const { api, review, approve, apply, topicOf } = asLead(app);

const HARMLESS = { 'src/two.js': 'export const two = 2;\n' };
const FILLER = Array.from({ length: 30 }, (_, n) => `export const value${n} = ${n};\n`).join('');
const withTlsOff = () => faultyRepository({ 'src/agent.js': TLS_OFF });

async function blockedOnMain() {
  const repo = new TestRepository({ 'README.md': 'Shop\n' });
  repo.commit({ 'src/agent.js': TLS_OFF });
  return { repo, first: await review(repo) };
}

it('carries a finding past a review that lacks its reviewer, with its task', async () => {
  const repo = withTlsOff();
  const first = await review(repo);
  repo.commit({ 'src/agent.js': `// Moved down.\n${TLS_OFF}` });
  const { run, tasks } = await review(repo, { reviewers: ['test'] });

  expect(run.state).toBe('awaiting_approval');
  expect(tasks).toMatchObject([
    { id: first.tasks[0]!.id, status: 'pending', finding: { lines: [4, 4] } },
  ]);
  expect((await api.runs.report({ runId: run.id })).carried_findings).toMatchObject([
    {
      review: 'REVIEW-value-001',
      id: 'F-001',
      generated_task: 'TASK-101',
      carried_because: 'The value reviewer did not run.',
    },
  ]);
  expect(JSON.parse(await api.reviews.sarif({ runId: run.id })).runs[0].results).toHaveLength(1);
  await approve(run);
  expect((await apply(run)).run.state).toBe('complete');
  expect(repo.read('src/agent.js')).not.toContain('false');
});

it('keeps a finding in the list, with its buttons, when the next review fails', async () => {
  const model = await modelForTest(valueReports({ file: 'a.js', evidence: 'value3 = 3' }));
  const keyed = asLead(withEnv(app, model.env));
  const repo = faultyRepository({ 'a.js': FILLER });
  const { findings } = await keyed.review(repo);
  model.script = () => ({ status: 401 });
  repo.commit({ 'a.js': `let top;\n${FILLER}` });
  const { run } = await keyed.review(repo);

  expect(run.state).toBe('failed');
  const listed = await api.browse.findings({ repository: run.repositoryId, status: 'open' });
  expect(listed.rows.map(({ id }) => id)).toEqual([findings[0]!.id]);
  expect((await topicOf(run)).findings).toMatchObject([
    { lines: [5, 5], offers: { dismiss: true }, carried: { reason: 'The value reviewer failed.' } },
  ]);
  await api.findings.dismiss({ runId: run.id, findings: ['TASK-101'], reason: 'Intended' });
  expect((await topicOf(run)).verdict.kind).toBe('unreviewed');
});

it('lets a dismissal be undone after the model, told of it, has kept silent', async () => {
  const model = await modelForTest(valueReports({ file: 'a.js', evidence: 'value3 = 3' }));
  const keyed = asLead(withEnv(app, model.env));
  const repo = faultyRepository({ 'a.js': FILLER });
  const { run } = await keyed.review(repo);
  const { decisions } = await api.findings.dismiss({
    runId: run.id,
    findings: ['TASK-101'],
    reason: 'Intended',
  });
  model.script = () => undefined;
  repo.commit({ 'a.js': `let top;\n${FILLER}` });
  expect((await keyed.review(repo)).run.state).toBe('complete');
  expect((await api.findings.undo({ decisions })).state).toBe('awaiting_approval');
});

describe('on the default branch', () => {
  it('stays blocked through harmless commits, until the fault is gone', async () => {
    const { repo } = await blockedOnMain();
    repo.commit(HARMLESS);
    expect((await review(repo)).run.state).toBe('awaiting_approval');

    repo.commit({ 'src/agent.js': TLS_OFF.replace('false', 'true') });
    repo.commit({ 'README.md': 'A shop\n' });
    const { run } = await review(repo);
    expect(run.state).toBe('complete');
    expect(run.warnings).toEqual([
      expect.stringContaining('No review covers the 1 commit between'),
    ]);
    expect(
      (await topicOf(run)).runs.map(({ changes }) => changes.map(({ change }) => change)),
    ).toEqual([['resolved'], [], ['new']]);
  });

  it("does not take a model's silence about lines that it was not shown", async () => {
    const model = await modelForTest(valueReports({ file: 'a.js', evidence: 'value3 = 3' }));
    const keyed = asLead(withEnv(app, model.env));
    const repo = new TestRepository({ 'README.md': 'Shop\n' });
    repo.commit({ 'a.js': FILLER });
    await keyed.review(repo);
    model.script = () => undefined;
    repo.commit({ 'a.js': `${FILLER}let last;\n` });
    expect((await keyed.review(repo)).run.state).toBe('awaiting_approval');
    repo.commit({ 'a.js': FILLER.replace('value3 = 3', 'value3 = 4') });
    expect((await keyed.review(repo)).run.state).toBe('complete');
  });

  it('takes in the commit whose review never finished', async () => {
    const repo = new TestRepository({ 'README.md': 'Shop\n' });
    repo.commit({ 'src/agent.js': TLS_OFF });
    await api.runs.start({ source: repo.path });
    repo.commit(HARMLESS);
    expect((await review(repo)).run.state).toBe('awaiting_approval');
  });

  it('opens a finding again when its applied fix is reverted unseen', async () => {
    const { repo, first } = await blockedOnMain();
    await approve(first.run);
    await apply(first.run);
    repo.git('revert', '--no-edit', 'HEAD');
    repo.commit(HARMLESS);
    expect(await review(repo)).toMatchObject({
      run: { state: 'awaiting_approval' },
      tasks: [{ key: 'TASK-101', status: 'pending' }],
    });
  });
});

it('keeps two detached worktrees of one commit apart, and follows each as it commits', async () => {
  const repo = faultyRepository(HARMLESS);
  const [blocked, clean] = [new TestRepository(), new TestRepository()];
  for (const { path } of [blocked, clean]) {
    rmSync(path, { recursive: true });
    repo.git('worktree', 'add', '--quiet', '--detach', path);
  }
  blocked.write({ 'src/agent.js': TLS_OFF });
  clean.write({ 'src/three.js': 'export const three = 3;\n' });
  const { run } = await review(blocked, { uncommitted: true });
  expect((await review(clean, { uncommitted: true })).run.state).toBe('complete');
  expect((await api.runs.get({ runId: run.id })).run.state).toBe('awaiting_approval');

  blocked.commit({});
  expect((await review(blocked, { reviewers: ['test'] })).run).toMatchObject({
    topicId: run.topicId,
    state: 'awaiting_approval',
  });
});

it('tells when a branch has moved on from what was reviewed', async () => {
  const repo = faultyRepository(HARMLESS);
  repo.write({ 'src/three.js': 'export const three = 3;\n' });
  const { run } = await review(repo, { uncommitted: true });
  expect((await topicOf(run)).movedTo).toBeNull();
  repo.commit({});
  expect((await topicOf(run)).movedTo).toBeNull();
  const tip = repo.commit({ 'src/agent.js': TLS_OFF });
  expect((await topicOf(run)).movedTo).toBe(tip);
});

it('does not spread a dismissal to a like file on another branch', async () => {
  const repo = faultyRepository({ 'src/parse.js': EVAL_OF_INPUT });
  const { run } = await review(repo);
  await api.findings.dismiss({ runId: run.id, findings: ['TASK-101'], reason: 'Our own text' });
  repo.git('checkout', '--quiet', 'main');
  repo.branch('other', { 'src/request.js': EVAL_OF_INPUT });
  expect((await review(repo)).run.state).toBe('awaiting_approval');
});

it('fails a review when git has lost a changed file', async () => {
  const repo = withTlsOff();
  const blob = repo.git('rev-parse', 'HEAD:src/agent.js');
  const run = await api.runs.start({ source: repo.path });
  rmSync(join(repo.path, '.git/objects', blob.slice(0, 2), blob.slice(2)));
  repo.git('update-index', '--refresh');
  const failed = await settle(app, run);
  expect(failed).toMatchObject({ run: { state: 'failed' }, files: [] });
  expect(failed.run.problem).toContain('Git has lost the contents of src/agent.js');
});

it("keeps another tool's finding on a file that our reviewers skip", async () => {
  const repo = faultyRepository({ 'package-lock.json': '{\n  "left-pad": "0.0.1"\n}\n' });
  const first = await review(repo, { attachments: [sarifOn('package-lock.json', 2)] });
  expect(first.files).toMatchObject([{ status: 'skipped', reason: 'Lockfile' }]);
  expect(first.tasks).toMatchObject([{ finding: { priority: 'P0', lines: [2, 2] } }]);
  expect((await review(repo)).carried).toMatchObject([
    { carried: { reason: 'There was no report from audit.' } },
  ]);
});

it('follows a finding whose line is only a brace', async () => {
  const repo = faultyRepository({ 'rules.json': '{\n  "strict": false\n}\n' });
  await review(repo, { attachments: [sarifOn('rules.json', 3)] });
  repo.commit({ 'rules.json': '{\n  "quiet": true,\n  "strict": false\n}\n' });
  expect((await review(repo)).carried).toMatchObject([{ lines: [4, 4], status: 'open' }]);
});

describe('Apply', () => {
  async function ready() {
    const repo = withTlsOff();
    const { run } = await approve((await review(repo)).run);
    return { repo, run };
  }

  it('refuses a fix that was merged and then reverted', async () => {
    const { repo, run } = await ready();
    repo.git('merge', '--quiet', run.fixBranch!);
    repo.git('revert', '--no-edit', 'HEAD');
    const refused = await apply(run);
    expect(refused.run).toMatchObject({
      state: 'ready_to_apply',
      problem: expect.stringContaining('has since undone it'),
    });
    expect(refused.findings).toMatchObject([{ status: 'open' }]);
    expect((await settle(app, api.runs.reviewAgain({ runId: run.id }))).run.state).toBe(
      'awaiting_approval',
    );
  });

  it('says what it found unreviewed on the branch, and reviews it', async () => {
    const { repo, run } = await ready();
    repo.commit({ 'src/parse.js': EVAL_OF_INPUT });
    const applied = await apply(run);
    const nextId = applied.run.supersededById!;
    expect(applied.run.warnings).toEqual([
      `This run did not review the work done since in src/parse.js. Run ${nextId} reviews it.`,
    ]);
    const log = await api.runs.log({ runId: run.id, after: 0 });
    expect(log.findLast(({ toState }) => toState)?.text).toContain('no checks are set up');
    expect((await topicOf(run)).verdict.kind).toBe('reviewing');
    expect((await settle(app, { id: nextId })).tasks).toMatchObject([
      { finding: { file: 'src/parse.js' } },
    ]);
  });

  it('is warned of before a new review supersedes its fix', async () => {
    const { repo, run } = await ready();
    expect(await api.runs.warnBeforeStart({ source: repo.path })).toContain(
      `stays on the branch ${run.fixBranch}`,
    );
    expect(await api.runs.warnBeforeStart({ source: repo.path, head: 'main' })).toBeNull();
    expect(await api.runs.warnBeforeStart({ source: tempFolder() })).toBeNull();
  });
});

describe("git's garbage collection", () => {
  async function reviewedThenRewritten() {
    const repo = withTlsOff();
    const { run } = await review(repo);
    repo.git('commit', '--amend', '--message', 'Reworded');
    const collect = () => {
      repo.git('reflog', 'expire', '--expire=now', '--all');
      repo.git('gc', '--quiet', '--prune=now');
    };
    return { repo, run, collect };
  }

  it('spares what an unfinished run reviewed, and no longer once it has ended', async () => {
    const { repo, run, collect } = await reviewedThenRewritten();
    collect();
    expect((await approve(run)).run.state).toBe('ready_to_apply');
    const next = await settle(app, { id: (await apply(run)).run.supersededById ?? run.id });
    expect(next.run.state).toBe('complete');
    expect(repo.git('for-each-ref', 'refs/fixpoint/runs')).toBe('');
  });

  it('leads to "review again" where the commit is gone all the same', async () => {
    const { repo, run, collect } = await reviewedThenRewritten();
    repo.git('update-ref', '-d', `refs/fixpoint/runs/${run.id}/head`);
    collect();
    await expect(approve(run)).rejects.toThrow(/is no longer in .*\. Review again\./);
    expect((await review(repo, { reviewers: ['test'] })).run.state).toBe('awaiting_approval');
  });
});
