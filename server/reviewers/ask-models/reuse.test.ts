import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import type { ResultCache } from '@/server/workspace/context';
import type { Files } from '@/testing/repository';
import { modelForTest, ReviewedBranch, valueReports } from '@/testing/review-branch';
import { reportFindings, type Script } from '@/testing/scripted-model';
import { memoryCache } from '@/testing/work-context';

const BASE = {
  'lib/tax.js': 'export const RATE = 1;\n',
  'lib/other.js': 'export const other = 1;\n',
};
const BRANCH = { 'a.js': 'export const first = 1;\n', 'b.js': 'export const second = 2;\n' };

async function reviewedOnce(script?: Script, files: Files = BRANCH) {
  const model = await modelForTest(script);
  const branch = new ReviewedBranch(BASE, files, { env: model.env });
  const first = await branch.review();
  model.requests.length = 0;
  async function sentAfter(edit: Files) {
    branch.repo.commit(edit, 'Go on');
    await branch.review();
    return [...new Set(model.requests.splice(0).flatMap((request) => request.files))].sort();
  }
  return { model, branch, first, sentAfter };
}

function usingTool(name: string, input: object): Script {
  return ({ turn }) => (turn === 0 ? { toolCalls: [{ name, input }] } : undefined);
}

test('the same commit again makes no call, not even to verify', async () => {
  const { model, branch, first } = await reviewedOnce(
    valueReports({ file: 'a.js', evidence: 'first = 1' }),
  );
  const again = await branch.review();
  expect(model.requests).toEqual([]);
  expect(again.files.map(({ status }) => status)).toEqual(['reused', 'reused']);
  expect(again.findings).toEqual([{ ...first.findings[0], lifecycle: 'ongoing' }]);
});

test('only the file that changed is sent again', async () => {
  const { sentAfter } = await reviewedOnce();
  expect(await sentAfter({ 'b.js': 'export const second = 3;\n' })).toEqual(['b.js']);
});

test.each([
  ['read_file', { path: 'lib/tax.js' }, { 'lib/tax.js': 'export const RATE = 2;\n' }],
  ['read_file', { path: 'lib/new.js' }, { 'lib/new.js': 'let now;\n' }],
  ['search', { pattern: 'RATE' }, { 'lib/use.js': 'use(RATE);\n' }],
  ['list_files', { folder: 'lib' }, { 'lib/more.js': 'let more;\n' }],
])('a result is void once %s %j would answer differently', async (name, input, edit) => {
  const { sentAfter } = await reviewedOnce(usingTool(name, input));
  expect(await sentAfter({ 'lib/other.js': 'export const other = 2;\n' })).toEqual([
    'lib/other.js',
  ]);
  expect(await sentAfter(edit)).toEqual(expect.arrayContaining(['a.js', 'b.js']));
});

test('a file is reviewed again when its test arrives or what it imports changes', async () => {
  const files = {
    ...BRANCH,
    'app/c.py': 'from .util import rate\n',
    'd.ts': "import { RATE } from '@/lib/tax';\n",
  };
  const { sentAfter } = await reviewedOnce(undefined, files);
  expect(await sentAfter({ 'test/a.test.js': 'check();\n' })).toEqual(['a.js', 'test/a.test.js']);
  expect(await sentAfter({ 'app/util.py': 'rate = 1\n' })).toEqual(['app/c.py', 'app/util.py']);
  expect(await sentAfter({ 'lib/tax.js': 'let gone;\n' })).toEqual(['d.ts', 'lib/tax.js']);
});

test('a finding in an unchanged file goes stale with any file that may have caused it', async () => {
  const { first, sentAfter } = await reviewedOnce(({ reviewer }) =>
    reviewer === 'value'
      ? reportFindings({ file: 'lib/tax.js', evidence: 'RATE = 1', priority: 'P2' })
      : undefined,
  );
  expect(first.findings).toMatchObject([{ file: 'lib/tax.js', filter: null }]);
  expect(await sentAfter({ 'b.js': 'export const second = 3;\n' })).toEqual(['a.js', 'b.js']);
});

test.each([
  [{ intent: 'Something else' }, {}],
  [{}, { focus_areas: ['privacy'] }],
  [{}, { models: { review: ['claude-sonnet-5-6'], fix: ['claude-sonnet-5-6'] } }],
])('nothing is reused under %j %j', async (request, config) => {
  const { branch } = await reviewedOnce();
  const { files } = await branch.review(request, { config });
  expect(files.map(({ status }) => status)).toEqual(['reviewed', 'reviewed']);
});

test.each([1, 2, 3])('a worker that dies after %i of 4 calls loses none of them', async (done) => {
  const files = Object.fromEntries(
    Array.from({ length: 8 }, (_, n) => [`f${n}.js`, `let value${n};\n`]),
  );
  const reports = valueReports(
    { file: 'f0.js', evidence: 'value0' },
    { file: 'f7.js', evidence: 'value7' },
  );
  const death = new AbortController();
  const model = await modelForTest((request) => {
    if (model.requests.length <= done) return reports(request);
    death.abort(new Error('Killed'));
    return { fault: 'stall' };
  });
  const cache = memoryCache();
  const slowCache: ResultCache = {
    ...cache,
    async set(entries) {
      await sleep(100);
      if (!death.signal.aborted) await cache.set(entries);
    },
  };
  const branch = new ReviewedBranch({}, files, { env: model.env, config: { max_concurrency: 1 } });
  await expect(
    branch.review({ reviewers: ['value'] }, { cache: slowCache, signal: death.signal }),
  ).rejects.toThrow('Killed');

  model.script = reports;
  model.requests.length = 0;
  const { findings } = await branch.review({ reviewers: ['value'] }, { cache });
  expect(model.requests.map(({ kind }) => kind)).toEqual(
    ['review', 'review', 'verify', 'verify'].slice(done),
  );
  expect(findings.map(({ file }) => file)).toEqual(['f0.js', 'f7.js']);
});
