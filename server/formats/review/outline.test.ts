import { expect, it } from 'vitest';
import { scanLines } from './outline';

function outline(text: string) {
  return scanLines(text)
    .map(({ role, heading }) => (heading ? `${heading.depth} ${heading.text}` : role))
    .join(', ');
}

it.each([
  ['a heading as it is written', '  ## **A** \\# `b`', '2 **A** \\# `b`'],
  ['no heading in these', '#a\n    # b\n> # c\nd\n---', 'text, text, text, text, text'],
  ['a heading straight after HTML', '<details>\n### A\n<!--\n## B', 'text, 3 A, text, 2 B'],
  [
    'a heading in a fence as code',
    '```\n# a\n\n```\n# B',
    'fence-open, code, code, fence-close, 1 B',
  ],
  [
    'a fence however it is indented',
    '- a\n      ```\n# b\n\t```',
    'text, fence-open, code, fence-close',
  ],
  ['a shorter fence as code', '````\n```\n~~~~\n````', 'fence-open, code, code, fence-close'],
  ['a code span as text', '```a``` b\n# C', 'text, 1 C'],
  ['a fence that is never closed', '```\n```js\na', 'fence-open, code, code'],
])('reads %s', (_, text, expected) => {
  expect(outline(text)).toBe(expected);
});

it('follows a fence of any length', () => {
  expect(outline(`~~~\n${'# a\n'.repeat(1200)}~~~\n# B`)).toBe(
    `fence-open, ${'code, '.repeat(1200)}fence-close, 1 B`,
  );
});
