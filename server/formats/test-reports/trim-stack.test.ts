import { expect, it } from 'vitest';
import { trimStack } from './trim-stack';

const LIBRARY = '    at parse (node_modules/zod/index.js:4:1)';
const RUNNER =
  '    at new Promise (<anonymous>)\n    at Test.run (node:internal/test_runner/test:7:2)\n';

it("keeps a stack down to the project's last frame", () => {
  const own = `Error: bad\n${LIBRARY}\n    at test/a.test.js:3:9`;
  expect(trimStack(`${own}\n${LIBRARY}\n${RUNNER}`)).toBe(own);
});

it('keeps a stack that never reaches the project', () => {
  const stack = `Error: bad\n${LIBRARY}\n${RUNNER}`;
  expect(trimStack(stack)).toBe(stack);
});
