import { readdirSync, statSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, beforeEach, expect, it, vi } from 'vitest';
import { exportRun } from '@/server/services/export/export-run';
import { REVIEWS_PER_PAGE } from '@/server/services/export/read-pages';
import { emptyProject, importFiles } from '@/testing/import-files';
import { readTree } from '@/testing/read-tree';
import { useSharedServer } from '@/testing/shared-server';
import { tempFolder } from '@/testing/temp-folder';
import { exportRepository } from './export-repository';
import { localSession } from '@/server/cli/session/local-session';
import { serverClient } from '@/server/cli/session/server-client';

const server = useSharedServer();
const said = { stdout: '', stderr: '' };

beforeEach(() => {
  for (const name of ['stdout', 'stderr'] as const) {
    said[name] = '';
    vi.spyOn(process[name], 'write').mockImplementation((text) => Boolean((said[name] += text)));
  }
});
afterEach(() => vi.restoreAllMocks());

async function exportedAll(repo: string, out = tempFolder(), session = localSession(server.app)) {
  await exportRepository(session, { repo, out });
  return readTree(out);
}

async function exportedRuns(runs: { run_id: string }[], out = tempFolder()) {
  for (const { run_id } of runs) await exportRun(server.app, { runId: run_id, out });
  return readTree(out);
}

it('writes what exporting each branch would, here or from a server elsewhere', async () => {
  const repo = emptyProject();
  const { reviews } = await importFiles(server.app, repo, {
    'a.md': { branch: 'feat/a-b' },
    'b.md': { branch: 'Feat-a/b', id: 'REVIEW-value-008' },
    'c.md': { branch: 'Feat-a/b', id: 'REVIEW-value-009', created: '2026-03-03T00:00:00Z' },
  });
  const out = tempFolder();
  const tree = await exportedAll(repo.path, out);
  expect(tree).toEqual(await exportedRuns(reviews));
  expect(Object.keys(tree)).toHaveLength(9);
  expect(said.stdout).toBe(`Exported 3 reviews to ${out}\n`);
  expect(said.stderr).toMatch(/^Exporting 3 reviews of 2 branches…\n.*Writing the index…\n$/s);

  const stamps = () => Object.keys(tree).map((path) => statSync(join(out, path)).mtimeMs);
  const before = stamps();
  const { token } = await server.account('reader', 'viewer');
  const api = serverClient({ url: server.url(), headers: token, ifLost: 'Lost.' });
  const remote = { ...localSession(server.app), api, sharesFiles: false };
  expect(await exportedAll(repo.path, out, remote)).toEqual(tree);
  expect(stamps()).toEqual(before);
});

it('writes a branch of several pages whole, and indexes what the folder already held', async () => {
  const { app } = server;
  const other = await importFiles(app, emptyProject(), { 'a.md': { branch: 'other' } });
  const repo = emptyProject();
  const { reviews } = await importFiles(app, repo, { 'a.md': {} });
  const row = await app.db.sql.review.findUniqueOrThrow({
    omit: { id: true, usage: true },
    where: { id: reviews[0]!.database_id },
  });
  const earlier = Array.from({ length: REVIEWS_PER_PAGE + 5 }, (_, index) => ({
    ...row,
    key: `REVIEW-value-${100 + index}`,
    status: 'superseded',
    commit: `abc000${index % 2}`,
  }));
  await app.db.sql.review.createMany({ data: earlier as never });

  const out = tempFolder();
  await exportedRuns(other.reviews, out);
  const tree = await exportedAll(repo.path, out);
  expect(readdirSync(join(out, 'feat-refunds'))).toHaveLength(earlier.length + 3);
  expect(tree).toEqual(await exportedRuns([...other.reviews, ...reviews]));
});

it('refuses a repository without reviews, and a folder that is a symlink', async () => {
  const repo = emptyProject();
  await expect(exportedAll(repo.path)).rejects.toThrow('has no reviews. Check --repo');

  await importFiles(server.app, repo, { 'a.md': {} });
  const [out, outside] = [tempFolder(), tempFolder()];
  symlinkSync(outside, join(out, 'feat-refunds'));
  await expect(exportedAll(repo.path, out)).rejects.toThrow('is a symbolic link');
  expect(readTree(outside)).toEqual({});
});
