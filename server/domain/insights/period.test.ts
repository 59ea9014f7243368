import { expect, it } from 'vitest';
import { bucketsOf } from './period';

const SUNDAY_NIGHT = new Date('2026-03-01T23:59:59Z');

it.each([
  ['7d', 'day', 7, '2026-02-23', '2026-03-01'],
  ['30d', 'day', 30, '2026-01-31', '2026-03-01'],
  ['90d', 'week', 13, '2025-12-01', '2026-02-23'],
  ['12m', 'month', 12, '2025-04-01', '2026-03-01'],
] as const)('cuts %s by the %s', (period, unit, amount, first, last) => {
  const { unit: got, starts } = bucketsOf(period, SUNDAY_NIGHT);
  expect([got, starts.length, starts[0], starts.at(-1)]).toEqual([
    unit,
    amount,
    new Date(first),
    new Date(last),
  ]);
});
