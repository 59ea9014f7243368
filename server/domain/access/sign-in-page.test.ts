import { expect, it } from 'vitest';
import { returnAddress, signInLink } from './sign-in-page';

const SITE = 'https://fixpoint.example';

it('returns to the page that was asked for', () => {
  expect(returnAddress(SITE + signInLink('/runs?state=failed&page=2'))).toBe(
    `${SITE}/runs?state=failed&page=2`,
  );
  expect(returnAddress(SITE + signInLink('/'))).toBe(`${SITE}/`);
});

it.each([
  '//other.example',
  '/\\other.example',
  'https://other.example',
  '@other.example',
  '.other.example',
  'javascript:0',
])('stays on the site when asked for %s', (next) => {
  expect(new URL(returnAddress(SITE + signInLink(next))).origin).toBe(SITE);
});
