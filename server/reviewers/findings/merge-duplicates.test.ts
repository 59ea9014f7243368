import { expect, test } from 'vitest';
import type { FindingDraft } from '@/server/domain/findings/finding';
import { DEFAULT_CONFIG } from '@/server/domain/settings/config';
import { externalFinding } from '@/testing/review-branch';
import { mergeDuplicates } from './merge-duplicates';

const from = (model: string) => ({ kind: 'model', model }) as const;
const FIRST: Partial<FindingDraft> = {
  file: 'a.js',
  lines: [3, 6],
  title: 'Discount is applied twice',
  description: 'Both branches subtract the discount.',
  origin: from('a'),
};
const OTHER_FAULT = { title: 'Null customer crashes', description: 'A guest has no account.' };

function clusterSizes(second: Partial<FindingDraft>) {
  const findings = [FIRST, { ...FIRST, origin: from('b'), ...second }];
  const candidates = findings.map((fields) => ({ ...externalFinding(fields), filter: null }));
  return mergeDuplicates(candidates, DEFAULT_CONFIG).map(({ duplicates }) => 1 + duplicates.length);
}

test.each<[string, Partial<FindingDraft>]>([
  ['other words on overlapping lines', { lines: [5, 5], title: 'Double discount on orders' }],
  [
    'another reviewer with the same title',
    { reviewType: 'test', category: 'missing_edge_case', origin: from('a') },
  ],
  ['one model repeating itself', { origin: from('a') }],
])('merges %s', (_name, second) => {
  expect(clusterSizes(second)).toEqual([2]);
});

test.each<[string, Partial<FindingDraft>]>([
  ['the same fault elsewhere', { lines: [30, 33] }],
  ['another fault inside the range', { lines: [4, 4], ...OTHER_FAULT }],
  ['two faults that one model saw on the same lines', { origin: from('a'), ...OTHER_FAULT }],
  [
    'a bug and its missing test',
    { reviewType: 'test', category: 'missing_test', title: 'No test for the discount' },
  ],
])('keeps apart %s', (_name, second) => {
  expect(clusterSizes(second)).toEqual([1, 1]);
});
