import fc from 'fast-check';
import { expect, it } from 'vitest';
import { lineEdits, moveRange } from './line-edits';

it.each([
  ['x\ny\na\nb\nc\n', [4, 4]],
  ['b\nc\n', [1, 1]],
  ['a\nB1\nB2\nc\n', [2, 3]],
  ['a\nc\n', [2, 2]],
  ['a\nb\nx\nc\n', [2, 2]],
])('follows the second of three lines into %j', (after, expected) => {
  expect(moveRange(lineEdits('a\nb\nc\n', after), [2, 2])).toEqual(expected);
});

it('finds an untouched line again among any others', () => {
  const others = fc.array(fc.constantFrom('a\n', 'b\n'), { maxLength: 5 });
  const tails = fc.array(fc.constantFrom('c\n', 'd\n'), { maxLength: 5 });
  fc.assert(
    fc.property(others, tails, others, tails, (above, below, newAbove, newBelow) => {
      const edits = lineEdits(
        [...above, 'x\n', ...below].join(''),
        [...newAbove, 'x\n', ...newBelow].join(''),
      );
      const [line, moved] = [above.length + 1, newAbove.length + 1];
      expect(moveRange(edits, [line, line])).toEqual([moved, moved]);
    }),
  );
});
