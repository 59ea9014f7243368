import { zipSync } from 'fflate';
import { describe, expect, it } from 'vitest';
import type { ReviewDocument } from '@/server/domain/reviews/review-document';
import { writeReview } from '@/server/formats/review/write/write-review';
import { approveFix } from '@/server/services/runs/approve-fix';
import { loadRunContents } from '@/server/services/runs/run-contents';
import { startReview } from '@/server/services/runs/start-review';
import { dismissFindings } from '@/server/services/triage/triage';
import { eventsAfter } from '@/server/store/runs/events';
import { settle, useApp } from '@/testing/app';
import { FAKE_KEY_LINES } from '@/testing/fake-secrets';
import { faultyRepository } from '@/testing/faulty-repository';
import { emptyProject, importFiles } from '@/testing/import-files';
import type { TestRepository } from '@/testing/repository';
import { HANDWRITTEN, REFUND_REVIEW } from '@/testing/review-documents';

const app = useApp();
const [BLOCKING, MINOR] = REFUND_REVIEW.findings;
const LATER = { created: '2026-04-01T00:00:00Z', updated: '2026-04-01T00:00:00Z' };

async function storedRun(report: Awaited<ReturnType<typeof importFiles>>, index = 0) {
  return loadRunContents(app.db, report.reviews[index]!.run_id);
}

it('stores a review whole, and importing it again changes nothing', async () => {
  const repo = emptyProject();
  const first = await importFiles(app, repo, { 'a.md': HANDWRITTEN });
  const stored = await storedRun(first);
  expect(first.reviews).toMatchObject([
    { id: 'REVIEW-value-007', outcome: 'imported', run_state: 'awaiting_approval', p0_count: 1 },
  ]);
  expect(stored.findings).toMatchObject([
    { key: 'F-001', lines: [12, 20], origin: { kind: 'external', source: 'value-reviewer' } },
    { key: 'F-002', lines: [4, 4] },
  ]);
  expect(stored.tasks).toMatchObject([
    { key: 'TASK-140', status: 'pending', subject: `Fix business_logic_error: ${BLOCKING!.title}` },
  ]);

  for (const again of [HANDWRITTEN, HANDWRITTEN.replaceAll('\n', '\r\n'), {}]) {
    const { reviews } = await importFiles(app, repo, { 'b.md': again });
    expect(reviews).toMatchObject([{ id: 'REVIEW-value-007', outcome: 'unchanged' }]);
  }
  expect(await storedRun(first)).toEqual(stored);
});

it('goes on after a bad file, and opens zips', async () => {
  const zip = zipSync({
    'r/review.schema.md': Buffer.from('# No'),
    'r/b/a.md': Buffer.from(HANDWRITTEN),
  });
  const report = await importFiles(app, emptyProject(), {
    'bad.md': HANDWRITTEN.replace('(P0,', '(P9,'),
    'cut.zip': zip.slice(0, 40),
    'summary.json': '{}',
    'tree.zip': zip,
  });
  expect(report.reviews).toMatchObject([{ file: 'tree.zip/r/b/a.md', outcome: 'imported' }]);
  expect(report.errors).toEqual([
    { file: 'cut.zip', message: 'cut.zip: This zip cannot be imported: invalid zip data.' },
    { file: 'bad.md', message: expect.stringContaining('bad.md:45: F-001 has the priority "P9"') },
  ]);
});

it('reads a large review in a large zip as it reads small ones', async () => {
  const findings = Array.from({ length: 300 }, (_, at) => ({
    ...MINOR,
    id: `F-${at + 100}`,
    title: `Title ${at}`,
    description: 'A long description. '.repeat(100).trim(),
  }));
  const text = writeReview({ ...REFUND_REVIEW, findings, generated_tasks: [] });
  expect(text.length).toBeGreaterThan(1e6);
  const zip = zipSync({ 'a.md': Buffer.from(text) }, { level: 0 });
  const report = await importFiles(app, emptyProject(), {
    'a.zip': zip,
    'cut.zip': zip.slice(0, -99),
  });

  expect(report.errors).toMatchObject([{ message: expect.stringContaining('invalid zip data') }]);
  expect((await storedRun(report)).findings).toMatchObject(
    findings.map(({ title, description }) => ({ title, description })),
  );
});

it('masks a secret that a file quotes', async () => {
  const key = ['sk', 'live', 'a1B2'.repeat(7)].join('_');
  const report = await importFiles(app, emptyProject(), {
    'a.md': HANDWRITTEN.replace('Name it.', `Remove ${key}`),
  });
  expect(report.reviews[0]?.findings[1]?.suggestion).toBe('Remove [masked]');
});

it('masks a private key of which a file quotes only the start', async () => {
  const start = FAKE_KEY_LINES.slice(0, 3).join('\n');
  const report = await importFiles(app, emptyProject(), {
    'a.md': HANDWRITTEN.replace('Name it.', `Remove\n${start}`),
  });
  expect(report.reviews[0]?.findings[1]?.suggestion).toBe(
    `Remove\n${FAKE_KEY_LINES[0]}\n[masked]\n[masked]`,
  );
});

describe('runs', () => {
  it('joins the reviews of one commit, even when they come one at a time', async () => {
    const repo = emptyProject();
    const clean = {
      id: 'REVIEW-test-001',
      review_type: 'test' as const,
      findings: [],
      generated_tasks: [],
    };
    const first = await importFiles(app, repo, { 'test.md': clean });
    expect(first.reviews[0]?.run_state).toBe('complete');
    await importFiles(app, repo, { 'value.md': {} });
    expect((await storedRun(first)).run).toMatchObject({
      state: 'awaiting_approval',
      reviewers: ['test', 'value'],
    });
  });

  it.each([
    ['older first', ['old', 'new']],
    ['newer first', ['new', 'old']],
  ] as const)("lets a branch's newer review supersede its older one, %s", async (_, order) => {
    const repo = emptyProject();
    const files = { old: {}, new: { ...LATER, id: 'REVIEW-value-008', commit: 'aaaaaaa' } };
    for (const name of order) await importFiles(app, repo, { [name]: files[name] });
    const report = await importFiles(app, repo, files);
    expect(report.reviews).toMatchObject([
      { file: 'new', status: 'completed', version: '1.0.0', run_state: 'awaiting_approval' },
      { file: 'old', status: 'superseded', version: '2.0.0', run_state: 'superseded' },
    ]);
    expect((await storedRun(report, 1)).tasks).toMatchObject([{ status: 'cancelled' }]);
  });

  it('does not call an unfinished review complete until its finished file arrives', async () => {
    const repo = emptyProject();
    const clean = { findings: [], generated_tasks: [] };
    const begun = await importFiles(app, repo, { 'a.md': { ...clean, status: 'in_progress' } });
    expect(begun.reviews[0]?.run_state).toBe('failed');
    const done = await importFiles(app, repo, { 'a.md': clean });
    expect(done.reviews).toMatchObject([{ outcome: 'updated', run_state: 'complete' }]);
  });

  it('gives a blocking finding a task if its file did not', async () => {
    const findings = [{ ...BLOCKING!, generated_task: null }];
    const listed = await importFiles(app, emptyProject(), { 'a.md': { findings } });
    expect(listed.reviews[0]?.generated_tasks).toEqual(['TASK-140']);
    const bare = await importFiles(app, emptyProject(), {
      'a.md': { findings, generated_tasks: [] },
    });
    expect(bare.reviews[0]?.generated_tasks).toEqual(['TASK-101']);
  });
});

describe('many commits at once', () => {
  const clean = { findings: [], generated_tasks: [] };
  const untasked = { findings: [{ ...BLOCKING!, generated_task: null }], generated_tasks: [] };
  const dismissed = { findings: [{ ...BLOCKING!, extra: { status: 'dismissed' } }] };
  const contents: Partial<ReviewDocument>[] = [
    { branch: 'blocked' },
    { branch: 'blocked', review_type: 'test', files: ['src/a.test.ts'], ...clean },
    { branch: 'same-ids' },
    { branch: 'dismissed', ...dismissed },
    { branch: 'unfinished', status: 'pending', ...clean },
    { branch: 'untasked', ...untasked },
    { branch: 'history', commit: 'aaaaaaa', status: 'superseded' },
    { branch: 'history', commit: 'bbbbbbb', ...clean },
    { branch: 'history', commit: 'ccccccc' },
    { branch: 'history', commit: 'ddddddd' },
    { branch: 'twice', status: 'superseded' },
    { branch: 'twice' },
  ];
  const files = contents.map((content, index) => {
    const created = `2026-03-${10 + index}T00:00:00Z`;
    return [`${10 + index}.md`, { ...content, created }] as const;
  });

  it('end as they do when they come one at a time', async () => {
    async function outcomes(repo: TestRepository) {
      const { reviews } = await importFiles(app, repo, Object.fromEntries(files));
      const runs = await Promise.all(reviews.map(({ run_id }) => loadRunContents(app.db, run_id)));
      return runs.map(({ run, ...held }) => ({
        branch: run.branch,
        state: run.state,
        reviewers: run.reviewerStatuses,
        reviews: held.reviews.map(({ key, status, version }) => [key, status, version]),
        findings: held.findings.map(({ key, status, superseded }) => [key, status, superseded]),
        tasks: held.tasks.map(({ status }) => status),
        files: held.files,
      }));
    }
    const singly = emptyProject();
    for (const [name, file] of files) await importFiles(app, singly, { [name]: file });
    const together = await outcomes(emptyProject());

    expect(together).toEqual(await outcomes(singly));
    expect(together.map(({ branch, state }) => `${branch} ${state}`)).toEqual([
      'blocked awaiting_approval',
      'blocked awaiting_approval',
      'same-ids awaiting_approval',
      'dismissed complete',
      'unfinished failed',
      'untasked awaiting_approval',
      'history superseded',
      'history complete',
      'history superseded',
      'history awaiting_approval',
      'twice superseded',
      'twice awaiting_approval',
    ]);
  });

  it('log each run from its start, and leave a task id to the oldest file that wants it', async () => {
    const report = await importFiles(app, emptyProject(), Object.fromEntries(files.slice(0, 3)));
    const tasks = report.reviews.map(({ generated_tasks }) => generated_tasks);
    expect(tasks).toEqual([['TASK-140'], [], ['TASK-141']]);
    expect(await eventsAfter(app.db, report.reviews[0]!.run_id, 0)).toMatchObject([
      { number: 1, toState: 'reviewing' },
      { number: 2, text: 'imported REVIEW-test-001, REVIEW-value-007' },
      { number: 3, toState: 'awaiting_approval', text: '1 finding blocks' },
    ]);
  });
});

describe('an edited file', () => {
  it("updates its review and keeps a person's dismissal", async () => {
    const repo = emptyProject();
    const first = await importFiles(app, repo, { 'a.md': {} });
    const runId = first.reviews[0]!.run_id;
    await dismissFindings(app, 'tester', { runId, findings: ['TASK-140'], reason: 'Known' });
    const findings = [BLOCKING!, { ...MINOR!, priority: 'P1' as const }];
    const { reviews } = await importFiles(app, repo, { 'a.md': { findings } });
    expect(reviews).toMatchObject([
      { outcome: 'updated', run_id: runId, run_state: 'awaiting_approval' },
    ]);
    expect((await storedRun(first)).tasks).toMatchObject([
      { key: 'TASK-140', status: 'cancelled', finding: { statusReason: 'Known' } },
      { key: 'TASK-141', status: 'pending', finding: { key: 'F-002' } },
    ]);
  });

  it('is refused beside the original, and loses to a higher version', async () => {
    const repo = emptyProject();
    const both = await importFiles(app, repo, { 'a.md': { version: '1.10.0' }, 'b.md': {} });
    expect(both.errors).toEqual([
      {
        file: 'b.md',
        message: 'b.md: a.md is another version of REVIEW-value-007. Import one of the two.',
      },
    ]);
    const older = await importFiles(app, repo, { 'b.md': { version: '1.9.0' } });
    expect(older.reviews).toMatchObject([{ outcome: 'unchanged', version: '1.10.0' }]);
    expect(older.warnings.at(-1)?.message).toContain('its version 1.10.0 is newer than 1.9.0');
  });
});

describe('ids', () => {
  it('renames what collides with our own, and numbers later work past it', async () => {
    const repo = faultyRepository();
    const review = () => settle(app, startReview(app, 'tester', { source: repo.path }));
    const own = await review();
    const findings = [
      { ...BLOCKING!, generated_task: 'TASK-101' },
      { ...MINOR!, generated_task: 'TASK-200' },
    ];
    const file = { id: 'REVIEW-value-001', findings, generated_tasks: [] };
    const report = await importFiles(app, repo, { 'a.md': file });
    expect(report.reviews).toMatchObject([
      {
        id: 'REVIEW-value-002',
        original_id: 'REVIEW-value-001',
        findings: [
          { generated_task: 'TASK-201', original_task: 'TASK-101' },
          { generated_task: 'TASK-200' },
        ],
      },
    ]);
    expect(await loadRunContents(app.db, own.run.id)).toEqual(own);
    expect((await importFiles(app, repo, { 'a.md': file })).reviews[0]?.outcome).toBe('unchanged');

    const next = await review();
    expect(next.reviews.map(({ key }) => key)).toEqual(['REVIEW-test-002', 'REVIEW-value-003']);
    expect(next.tasks[0]?.key).toBe('TASK-202');
  });
});

describe('fixing', () => {
  it('says why not while the commit is missing, and dispatches once it is fetched', async () => {
    const origin = emptyProject();
    const { head } = origin.branch('feat/refunds', { 'src/refund.ts': 'export {};\n' });
    const repo = emptyProject();
    const report = await importFiles(app, repo, { 'a.md': { commit: head.slice(0, 7) } });
    const { run } = await storedRun(report);
    const approve = () => approveFix(app, 'tester', { runId: run.id, version: run.version });
    await expect(approve()).rejects.toThrow(`Commit ${head.slice(0, 7)} is not in this repository`);

    repo.git(
      'fetch',
      '--quiet',
      origin.path,
      '+main:main',
      'feat/refunds:feat/refunds',
      '--update-head-ok',
    );
    expect(await approve()).toMatchObject({
      state: 'fixing',
      commit: head,
      onBranch: true,
      warnings: [],
    });
  });

  it('quotes the code that a finding points at, and warns where there is none', async () => {
    const repo = emptyProject();
    const { base, head } = repo.branch('feat/refunds', {
      'src/fees.ts': '\n\n\nconst fee = 30;\n',
    });
    const report = await importFiles(app, repo, { 'a.md': { commit: head.slice(0, 7) } });
    const { run, findings } = await storedRun(report);
    expect(run).toMatchObject({ baseCommit: base, commit: head });
    expect(findings.map(({ evidence }) => evidence)).toEqual([null, 'const fee = 30;']);
    expect(report.warnings).toEqual([
      {
        file: 'a.md',
        message: expect.stringMatching(/F-001 points at code that \w+ does not have/),
      },
    ]);
  });
});
