import fc from 'fast-check';
import { expect, test } from 'vitest';
import * as z from 'zod';
import { parseAnswer } from './parse-answer';

const schema = z.object({ said: z.string() });
const DRAFT = '\n```json\n{"said": "draft"}\n```\n';
const awkward = fc
  .array(fc.constantFrom('</think>', '<think>', '```', '{', '}', '"', '\n', 'a', DRAFT))
  .map((parts) => parts.join(''));

test('reads the JSON after a reasoning block, whatever either of them quotes', () => {
  const block = fc.constantFrom(
    ['<think>', '</think>'],
    ['', '</think>\n\n'],
    ['<thought>', '</thought>'],
    ['[THINK]', '[/THINK]'],
  );
  const wrap = fc.constantFrom(['', ''], ['```json\n', '\n```'], ['Here it is:\n', '\n']);
  fc.assert(
    fc.property(block, awkward, wrap, awkward, ([open, close], thought, [before, after], said) => {
      const text = `${open}${thought}${close}${before}${JSON.stringify({ said })}${after}`;
      expect(parseAnswer(text, schema)).toEqual({ ok: true, answer: { said } });
    }),
    { numRuns: 500 },
  );
});

test.each([
  `<think>${DRAFT}`,
  `<think>${DRAFT}</think>`,
  `${DRAFT}</think>{"said": "cut`,
  'I would say {"said": "this"}, but no.',
  '{"said": "one"}\n{"said": "two"}',
])('finds no answer in %j', (text) => {
  expect(parseAnswer(text, schema)).toEqual({ ok: false, problem: 'it was not JSON' });
});

test.each([
  ['<think>Hm.</think>\nDone.', 'Done.'],
  ['I strip </think> now.', 'I strip </think> now.'],
])('takes the prose of %j', (text, answer) => {
  expect(parseAnswer(text, z.string())).toEqual({ ok: true, answer });
});
