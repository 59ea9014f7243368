import fc from 'fast-check';
import { expect, test } from 'vitest';
import type { Hunk } from '@/server/domain/reviews/change';
import { TestRepository } from '@/testing/repository';
import { hunksByBlobs } from './unified-diff';

test('keys hunks by their blobs, and leaves out files that have none', () => {
  const diff = [
    'diff --git a/x b/x',
    'index aa..bb 100644',
    '--- a/x',
    '+++ b/x',
    '@@ -4 +5,2 @@ function x() {',
    '--- a/y\r',
    '+index cc..dd',
    '\\ No newline at end of file',
    'diff --git a/z b/z',
    'index aa..bb 100644',
    'Binary files a/z and b/z differ',
  ].join('\n');
  expect([...hunksByBlobs(diff)]).toEqual([
    ['aa..bb', [{ oldStart: 4, newStart: 5, lines: ['--- a/y', '+index cc..dd'] }]],
  ]);
});

function applyHunks(before: string[], hunks: Hunk[]) {
  const lines = [...before];
  for (const hunk of hunks) {
    const without = (sign: string) =>
      hunk.lines.filter((line) => !line.startsWith(sign)).map((line) => line.slice(1));
    const removed = lines.splice(
      Math.max(0, hunk.newStart - 1),
      without('+').length,
      ...without('-'),
    );
    expect(removed).toEqual(without('+'));
  }
  return lines;
}

test("git's hunks rebuild the new file, even from lines that look like a diff", () => {
  const lookalikes = ['diff --git a/x b/x', 'index aa..bb', '@@ -1 +1 @@', '-- a/x', '++ b/x'];
  const line = fc.oneof(
    fc.constantFrom(...lookalikes, '', ' ', '\\ No newline at end of file', 'a\rb', 'é\u2028'),
    fc.string(),
  );
  const edit = fc.tuple(line, fc.constantFrom('-', '+', ' ', ' ', ' ', ' ', ' ', ' '));
  const file = fc.record({
    edits: fc.array(edit, { maxLength: 60, size: 'max' }),
    end: fc.constantFrom('\n', '\r\n'),
  });
  // One commit holds every sample, since starting git is what takes the time.
  const samples = fc.sample(file, 200).map(({ edits, end }) => {
    const side = (other: string) =>
      edits.filter(([, sign]) => sign !== other).map(([text]) => text);
    return { before: side('+'), after: side('-'), end };
  });
  const filesOf = (side: 'before' | 'after') =>
    Object.fromEntries(
      samples.map((sample, name) => [name, sample[side].map((text) => text + sample.end).join('')]),
    );
  const repo = new TestRepository(filesOf('before'));
  repo.commit({ ...filesOf('after'), last: 'keeps blank lines from being trimmed away' });

  const diff = repo.git('diff', '--full-index', 'HEAD~1');
  const sections = hunksByBlobs(diff);
  const ids = (commit: string) =>
    repo.git('rev-parse', ...samples.map((_, name) => `${commit}:${name}`)).split('\n');
  const [oldIds, newIds] = [ids('HEAD~1'), ids('HEAD')];
  for (const [index, { before, after }] of samples.entries()) {
    const hunks = sections.get(`${oldIds[index]}..${newIds[index]}`) ?? [];
    expect(applyHunks(before, hunks)).toEqual(after);
  }
});
