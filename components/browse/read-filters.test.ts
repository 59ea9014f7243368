import { expect, it } from 'vitest';
import { findingListSchema, runListSchema } from '@/server/domain/list-filters';
import { readFilters } from './read-filters';

it('takes several values, with commas or repeated, and leaves a search whole', () => {
  const query = 'priority=P0,P1&priority=P1&status=open&branch=pay,+fix&q=f(a,+b)&sort=priority';
  expect(readFilters(findingListSchema, new URLSearchParams(`${query}&selected=a&scope=`))).toEqual(
    {
      filters: {
        priority: ['P0', 'P1'],
        status: ['open'],
        branch: ['pay', 'fix'],
        q: 'f(a, b)',
        sort: 'priority',
      },
      bad: [],
    },
  );
});

it('keeps the good values, and names each bad one', () => {
  const query = 'status=failed,open&sort=priority&priority=P0&after=x&constructor=1';
  expect(readFilters(runListSchema, new URLSearchParams(query))).toEqual({
    filters: { status: ['failed'] },
    bad: [
      { name: 'status', value: 'open', isFilter: true },
      { name: 'sort', value: 'priority', isFilter: true },
      { name: 'priority', value: 'P0', isFilter: false },
      { name: 'after', value: 'x', isFilter: true },
      { name: 'constructor', value: '1', isFilter: false },
    ],
  });
});
