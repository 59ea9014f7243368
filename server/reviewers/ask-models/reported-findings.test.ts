import { expect, test } from 'vitest';
import { answeredFindings } from './reported-findings';

test('reads a finding whose fields have other common names', () => {
  const finding = {
    path: 'price.js',
    line: '2',
    severity: 'High',
    confidence: 0.9,
    title: 'Tax is subtracted',
    evidence: 'price - tax',
  };
  expect(answeredFindings.parse({ findings: [finding, 'Looks fine.'] })).toEqual({
    malformed: 1,
    findings: [
      {
        category: '',
        priority: 'P1',
        confidence: 90,
        file: 'price.js',
        lines: [2, 2],
        title: 'Tax is subtracted',
        description: 'Tax is subtracted',
        suggestion: '',
        evidence: 'price - tax',
        traces: [],
      },
    ],
  });
});
