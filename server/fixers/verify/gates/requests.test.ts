import { expect, it } from 'vitest';
import { asksFor, namesFile, removalOf } from './requests';

const guided = (guidance: string) => ({ tasks: [], guidance });

it.each([
  ['Delete this duplicate test.', true],
  ['Assert on the result, or remove the test', true],
  ['Drop the tests that only repeat others', true],
  ['Delete the test "adds"', true],
  ['Remove the focus so that every test runs.', false],
  ['Remove `.only` from the test.', false],
  ['Remove the test focus.', false],
  ['Do not delete the test.', false],
  ["Mend it, but don't remove any tests", false],
  ['Mend the code rather than delete the test', false],
])('reads whether %j asks to delete a test', (text, expected) => {
  expect(asksFor(guided(text), removalOf('tests?'))).toBe(expected);
});

it.each([
  ['Also change src/cart.ts.', true],
  ['Mend `cart.ts` too', true],
  ['Mend lib/cart.ts and cart.tsx', false],
  ['Do not touch src/cart.ts', false],
])('reads whether %j names a file', (text, expected) => {
  expect(namesFile(guided(text), 'src/cart.ts')).toBe(expected);
});
