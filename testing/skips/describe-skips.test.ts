import { expect, it } from 'vitest';
import { describeSkips } from './describe-skips';

it('counts skipped tests by reason, and names the file of one that has none', () => {
  const reason = 'FIXPOINT_SAMPLES is not set';
  const skips = [
    { file: 'a.test.ts', reason },
    { file: 'b.test.ts', reason: undefined },
    { file: 'c.test.ts', reason },
  ];
  expect(describeSkips(skips)).toEqual([
    'Skipped 2 tests: FIXPOINT_SAMPLES is not set',
    'Skipped 1 test: b.test.ts gives no reason',
  ]);
});
