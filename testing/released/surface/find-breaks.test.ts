import { expect, it } from 'vitest';
import { findBreaks, type Direction } from './find-breaks';
import type { Shape } from './shape';

const RULE = { kind: '"rule"', name: 'string' };
const MODEL = { kind: '"model"', name: 'string' };

it.each<[Direction, Shape, Shape, string[]]>([
  ['input', { a: 'string' }, { 'a?': 'string | number', 'b?': 'string' }, []],
  ['input', { '[]': 'string' }, { '[]': ['string', { run: 'string' }] }, []],
  ['input', { 'a?': 'string' }, { 'b?': 'string' }, ['call.a is gone']],
  ['input', { 'a?': 'string' }, { a: 'string' }, ['call.a is now required']],
  ['input', {}, { a: 'string' }, ['call.a is new and required']],
  ['input', '"a" | "b" | null', '"a"', ['call can no longer be "b"', 'call can no longer be null']],
  ['input', { '[]': 'string' }, 'string', ['call is no longer a list']],
  ['output', { a: '"x" | null' }, { a: '"x" | "y"', b: 'number' }, []],
  ['output', RULE, [MODEL, RULE], []],
  ['output', { '[]': { a: 'string' } }, { '[]': {} }, ['call[].a is gone']],
  ['output', { a: 'string' }, { 'a?': 'string' }, ['call.a may now be absent']],
  ['output', 'string', 'string | null', ['call may now be null']],
  ['output', 'string', 'number', ['call can no longer be string']],
  ['output', [RULE, MODEL], [{ kind: '"rule"' }, MODEL], ['call.name is gone']],
])('judges an %s that goes from %j to %j', (direction, before, now, breaks) => {
  expect(findBreaks({ call: before }, { call: now }, direction)).toEqual(breaks);
});

it('names what was renamed, and lets the new name require input', () => {
  expect(findBreaks({ old: {} }, { new: { a: 'string' } }, 'input')).toEqual(['old is gone']);
});
