const { beforeEach } = require('@jest/globals');

const { withMutants } = jest.requireActual('./mutants.cjs');
const STATE = Object.getOwnPropertySymbols(globalThis).find(
  ({ description }) => description === 'JEST_STATE_SYMBOL',
);

beforeEach(() => {
  const test = globalThis[STATE].currentlyRunningTest;
  const { fn, concurrent, failing, invocations } = test;
  const isPlain = fn.length === 0 && !concurrent && !failing && invocations === 1;
  if (isPlain && fn.constructor.name !== 'GeneratorFunction') test.fn = withMutants(fn);
});
