import { mkdirSync, readdirSync, statSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { startReview } from '@/server/services/runs/start-review';
import { dismissFindings } from '@/server/services/triage/triage';
import { eventsAfter } from '@/server/store/runs/events';
import { settle, useApp } from '@/testing/app';
import { faultyRepository } from '@/testing/faulty-repository';
import { emptyProject, importFiles, type Upload } from '@/testing/import-files';
import { readTree } from '@/testing/read-tree';
import { hostileReview } from '@/testing/review-documents';
import { tempFolder } from '@/testing/temp-folder';
import { exportRun } from './export-run';
import { exportSarif } from './export-sarif';

const app = useApp();

async function exported(runId: string, out = tempFolder()) {
  await exportRun(app, { runId, out });
  return readTree(out);
}

async function importedRun(files: Record<string, Upload>, repo = emptyProject()) {
  const { reviews, errors } = await importFiles(app, repo, files);
  expect(errors).toEqual([]);
  return reviews[0]!.run_id;
}

function review(source: string, config = {}) {
  return settle(app, startReview(app, 'tester', { source, config }));
}

it('writes the tree, and leaves unchanged files alone', async () => {
  const runId = await importedRun({ 'a.md': {} });
  const out = tempFolder();
  const paths = Object.keys(await exported(runId, out));
  expect(paths).toEqual([
    '.index/merkle-tree.json',
    'feat-refunds/REVIEW-value-9f3c2ab.md',
    'feat-refunds/assignments.json',
    'feat-refunds/summary.json',
    'review.schema.md',
  ]);
  const stamps = () => paths.map((path) => statSync(join(out, path)).mtimeMs);
  const before = stamps();
  await exported(runId, out);
  expect(stamps()).toEqual(before);
});

it('keeps branches with one folder name apart, whichever data they came from', async () => {
  const out = tempFolder();
  const first = await importedRun({ 'a.md': { branch: 'feat/a-b' } });
  const second = await importedRun({ 'a.md': { branch: 'Feat-a/b' } });
  await exported(first, out);
  const tree = await exported(second, out);
  expect(readdirSync(out)).toEqual([
    '.index',
    'feat-a-b',
    expect.stringMatching(/^feat-a-b-\w{8}$/),
    'review.schema.md',
  ]);
  const { '.index/merkle-tree.json': index = '', ...covered } = tree;
  expect(Object.keys(JSON.parse(index).files)).toEqual(Object.keys(covered));
  expect(await exported(first, out)).toEqual(tree);
  expect(await exported(second, out)).toEqual(tree);
});

it('never writes through a symlink', async () => {
  const runId = await importedRun({ 'a.md': {} });
  const [out, outside] = [tempFolder(), tempFolder()];
  writeFileSync(join(outside, 'mine'), 'mine');
  symlinkSync(join(outside, 'mine'), join(out, 'review.schema.md'));
  await exportRun(app, { runId, out });
  for (const name of ['feat-refunds', '.index']) {
    const linked = tempFolder();
    symlinkSync(outside, join(linked, name));
    await expect(exportRun(app, { runId, out: linked })).rejects.toThrow('is a symbolic link');
  }
  expect(readTree(outside)).toEqual({ mine: 'mine' });
  await expect(exportRun(app, { runId, out: join(outside, 'mine') })).rejects.toThrow(
    'Cannot write to',
  );
});

it('keeps export_dir current through dismissal and superseding, and all of it imports again', async () => {
  const repo = faultyRepository();
  const out = tempFolder();
  const first = await review(repo.path, { export_dir: out });
  const name = `feat-pay/REVIEW-test-${first.run.commit.slice(0, 7)}`;
  expect(readTree(out)[`${name}.md`]).toContain('status: completed');

  const { run, tasks } = await review(repo.path, { export_dir: out });
  expect(readTree(out)[`${name}-001.md`]).toContain(
    'version: "2.0.0"\ntype: review\nstatus: superseded',
  );

  const openResults = async () => JSON.parse(await exportSarif(app, run.id)).runs[0].results.length;
  const open = await openResults();
  await dismissFindings(app, 'tester', {
    runId: run.id,
    findings: [tasks[0]!.key],
    reason: 'Known',
  });
  expect(await openResults()).toBe(open - 1);
  const tree = readTree(out);
  expect(Object.values(tree).join()).toContain('**Status Reason**: Known');
  expect(tree['feat-pay/assignments.json']).not.toContain(tasks[0]!.key);

  const again = await importFiles(app, repo, tree);
  expect(again).toMatchObject({ errors: [], warnings: [] });
  expect(again.reviews.map(({ outcome }) => outcome)).toEqual(Array(4).fill('unchanged'));
  expect(await exported(await importedRun(tree))).toEqual(tree);
});

it('notes on the run when a branch has turned export_dir into a symlink', async () => {
  const repo = faultyRepository();
  const outside = tempFolder();
  mkdirSync(join(repo.path, 'docs'));
  symlinkSync(outside, join(repo.path, 'docs/reviews'));
  const { run } = await review(repo.path, { export_dir: 'docs/reviews' });
  expect(run.state).toBe('awaiting_approval');
  expect(readTree(outside)).toEqual({});
  expect((await eventsAfter(app.db, run.id, 0)).at(-1)?.text).toContain(
    'export_dir was not updated',
  );
});

it('gives the same bytes after export, import and export, whatever the text', async () => {
  await fc.assert(
    fc.asyncProperty(hostileReview, async (document) => {
      const tree = await exported(await importedRun({ 'a.md': document }));
      expect(await exported(await importedRun(tree))).toEqual(tree);
    }),
    { seed: 7, numRuns: 12, endOnFailure: true },
  );
});
