import { expect, it } from 'vitest';
import { formatDuration } from './duration';

it.each([
  [-3, '0ms'],
  [339.6, '340ms'],
  [999.5, '1s'],
  [5595, '5.6s'],
  [59_949, '59.9s'],
  [59_950, '1m'],
  [184_600, '3m 5s'],
  [3_599_500, '1h'],
  [7_790_000, '2h 10m'],
  [86_390_000, '1d'],
  [273_000_000, '3d 4h'],
])('rounds %d ms to %s', (ms, shown) => {
  expect(formatDuration(ms)).toBe(shown);
});
