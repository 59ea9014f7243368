import fc from 'fast-check';
import { expect, test } from 'vitest';
import { findQuote, squash } from '@/server/code/find-quote';
import type { FindingDraft } from '@/server/domain/findings/finding';
import { openSnapshot } from '@/server/git/files/snapshot';
import { TestRepository } from '@/testing/repository';
import { externalFinding } from '@/testing/review-branch';
import { groundFinding } from './ground-finding';

const CODE = ['function pay(a) {', '  check(a);', '', '  send(a);', '  check(a);', '}'];
const repo = new TestRepository({ 'src/pay.js': CODE.join('\r\n'), 'a/x.js': 'x', 'c/x.js': 'x' });
const head = openSnapshot(repo.path, repo.git('rev-parse', 'HEAD'));
const ground = (fields: Partial<FindingDraft>) =>
  groundFinding(externalFinding({ file: 'src/pay.js', ...fields }), head);

test.each<[string, Partial<FindingDraft>, number[] | null]>([
  ['lines that hold the quotation stay', { evidence: 'send(a)', lines: [2, 5] }, [2, 5]],
  [
    'wrong lines move to the nearest occurrence',
    { evidence: 'check(a);', lines: [90, 91] },
    [5, 5],
  ],
  ['white space is free', { evidence: 'check( a );\nsend(a);' }, [2, 4]],
  [
    'copied line numbers and fences are ignored',
    { evidence: '```js\n+4\t  send(a);\n 5\t  check(a);\n```' },
    [4, 5],
  ],
  ['an ellipsis skips code', { evidence: 'function pay(a) {\n  // ...\n  send(a);' }, [1, 4]],
  ['a short path is completed', { file: 'pay.js', evidence: 'send' }, [4, 4]],
  ["another tool's range is cut to the file", { lines: [5, 99] }, [5, 6]],
  ['another tool may name a whole file', {}, null],
])('%s', async (_name, fields, lines) => {
  expect(await ground(fields)).toMatchObject({ file: 'src/pay.js', lines, filter: null });
});

test.each<[Partial<FindingDraft>, string]>([
  [{ evidence: 'send(b)' }, 'src/pay.js does not hold: send(b)'],
  [{ evidence: '}' }, 'src/pay.js does not hold: }'],
  [{ lines: [7, 7] }, 'src/pay.js has no line 7.'],
  [{ lines: [1, 1], origin: { kind: 'model', model: 'm' } }, 'It quotes no code.'],
  [{ file: 'x.js' }, 'x.js is not a text file of the reviewed commit.'],
  [{ file: null }, 'It names no file and no known trace.'],
])('%j is ungrounded', async (fields, reason) => {
  expect(await ground(fields)).toMatchObject({
    lines: null,
    evidence: null,
    filter: { kind: 'ungrounded', reason },
  });
});

test('any run of lines is found where it stands, and only where it stands', () => {
  const line = fc.stringMatching(/^ {0,2}[a-c]{3}[a-c (;]{0,4}$/);
  fc.assert(
    fc.property(fc.array(line, { minLength: 1 }), fc.nat(), fc.nat(3), (lines, at, more) => {
      const first = at % lines.length;
      const quoted = lines.slice(first, first + 1 + more);
      const found = findQuote(quoted.join('\n'), lines);
      expect(found).toContainEqual([first + 1, first + quoted.length]);
      for (const [start, end] of found) {
        expect(squash(lines.slice(start - 1, end).join(''))).toContain(squash(quoted.join('')));
      }
    }),
  );
});
