import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it, onTestFinished, vi } from 'vitest';
import { readAnswerFile } from '@/server/formats/answer-file';
import { tryOpenApp } from '@/server/services/open-app';
import { exportAnswers } from '@/server/services/export/saved-answers';
import { listRepositories } from '@/server/store/repositories';
import { writeCache } from '@/server/store/reviews/cache';
import { newStorage } from '@/testing/app';
import { faultyRepository } from '@/testing/faulty-repository';
import { modelForTest, valueReports } from '@/testing/review-branch';
import { tempFolder } from '@/testing/temp-folder';
import { review } from '@/server/cli/commands/review';

const SECRET = 'the-secret-of-this-cache';

it('spares a review in a new data folder every model call', async () => {
  const model = await modelForTest(valueReports({ file: 'a.js', evidence: 'first = 1' }));
  const repo = faultyRepository({ 'a.js': 'export const first = 1;\n' });
  const cache = tempFolder();
  const file = join(cache, 'answers.bin');
  const [stdout, stderr] = [process.stdout, process.stderr].map((stream) =>
    vi.spyOn(stream, 'write').mockReturnValue(true),
  );
  onTestFinished(() => void vi.restoreAllMocks().unstubAllEnvs());

  async function job() {
    const env = { ...model.env, ...(await newStorage()), FIXPOINT_CACHE_SECRET: SECRET };
    for (const [name, value] of Object.entries(env)) vi.stubEnv(name, value);
    const sarifOut = join(tempFolder(), 'out.sarif');
    const status = await review(repo.clone().path, { cache, sarifOut, base: 'origin/main' });
    const told = stderr!.mock.calls.splice(0).join('');
    const { results } = JSON.parse(readFileSync(sarifOut, 'utf8')).runs[0];
    return { status, told, results, calls: model.requests.splice(0).length };
  }

  writeFileSync(file, 'not a cache');
  const first = await job();
  expect(first.told).toContain(`Warning: ${file} was ignored: it is damaged`);
  expect(first.calls).toBeGreaterThan(0);
  const second = await job();
  expect(second).toMatchObject({ status: 1, calls: 0, results: first.results });
  expect(stdout!.mock.calls.join('')).toContain('0 reviewed, 1 reused');

  const saved = readAnswerFile(readFileSync(file), { secret: SECRET, subject: '' })!;
  const app = (await tryOpenApp(process.env, { echoLog: false }))!;
  onTestFinished(() => app.close());
  const { id } = (await listRepositories(app.db))[0]!;
  const unfit = new Map<string, unknown>([
    ['a'.repeat(64), 'the result of a check'],
    ['b'.repeat(64), { ...saved[0]!.entry, value: `It says ${SECRET}` }],
  ]);
  await writeCache(app.db, id, unfit);
  expect(await exportAnswers(app, id)).toEqual(saved);
}, 120_000);
