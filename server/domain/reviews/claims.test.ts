import { expect, it } from 'vitest';
import { claimsBehaviour } from './claims';

it.each([
  ['fix(parser): keep a trailing slash', true],
  ['feat!: trailing commas', true],
  ['Add a discount for ten or more', true],
  ['Handle an empty cart\n\nAlso a refactoring.', true],
  ['refactor: add a helper', false],
  ['fix(types): export Options', false],
  ['Fix a typo', false],
  ['Add type hints', false],
  ['Simplify the fix for empty carts', false],
  ['wip', false],
])('%j claims to fix or add behaviour: %s', (message, claims) => {
  expect(claimsBehaviour(message)).toBe(claims);
});
