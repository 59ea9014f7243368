import fc from 'fast-check';
import { expect, it } from 'vitest';
import { zenResult } from '@/testing/agent-stream';
import { readZenReview } from './zen-review';

function read(result: string, input = {}) {
  return readZenReview({ input, result }).map(
    ({ priority, file, lines, description, suggestion }) => [
      priority,
      file,
      lines,
      description,
      suggestion,
    ],
  );
}

const NO_FIX = 'The zen review suggests no fix.';

it('keeps an issue that is in both forms once, with its place and the graver severity', () => {
  const result = zenResult('[HIGH] src/a.js:2 – SQL injection\n→ Fix: bind it', [
    { severity: 'critical', description: 'SQL injection' },
  ]);
  expect(readZenReview({ input: {}, result })).toEqual([
    {
      reviewType: 'value',
      category: 'security_vulnerability',
      priority: 'P0',
      confidence: 85,
      file: 'src/a.js',
      lines: [2, 2],
      title: 'SQL injection',
      description: 'SQL injection',
      suggestion: 'bind it',
      evidence: null,
      traces: [],
      origin: { kind: 'external', source: 'zen' },
    },
  ]);
});

it('reads prose in the ways that models write it', () => {
  const prose = [
    'Findings:',
    '1. **[🔴 CRITICAL]** `src/a b.js:4-6` — It leaks',
    '   a handle.',
    '   -> **Fix:** close it',
    '',
    '- [medium] b.py – Too long',
    '[LOW] The name in c.go:9 misleads',
    '',
    'Overall it is fine.',
  ].join('\r\n');
  expect(read(zenResult(prose))).toEqual([
    ['P0', 'src/a b.js', [4, 6], 'It leaks\na handle.', 'close it'],
    ['P2', 'b.py', null, 'Too long', NO_FIX],
    ['P3', 'c.go', [9, 9], 'The name in c.go:9 misleads', NO_FIX],
  ]);
});

it('reads loose objects, and passes over what says nothing', () => {
  const issues = [
    { severity: 'HIGH', issue: 'One', file: 'a.js', line: 3, recommendation: 'Mend it' },
    { priority: 'minor', message: 'Two', location: 'b.js:7-8' },
    { severity: 'odd', description: 'Three' },
    null,
    { severity: 'high' },
  ];
  expect(read(zenResult('', issues), { relevant_files: ['/repo/c.js'] })).toEqual([
    ['P1', 'a.js', [3, 3], 'One', 'Mend it'],
    ['P3', 'b.js', [7, 8], 'Two', NO_FIX],
    ['P2', '/repo/c.js', null, 'Three', NO_FIX],
  ]);
});

it("falls back on the call's own list when the result was replaced", () => {
  const input = { issues_found: [{ severity: 'high', description: 'a.js:1: Wrong' }] };
  expect(read('Error: the result is too long', input)).toEqual([
    ['P1', 'a.js', [1, 1], 'Wrong', NO_FIX],
  ]);
});

it('gives only findings that say something, whatever it is given', () => {
  fc.assert(
    fc.property(fc.string(), fc.array(fc.jsonValue()), (prose, issues) => {
      const findings = readZenReview({ input: {}, result: zenResult(`[HIGH] ${prose}`, issues) });
      expect(findings.filter(({ description }) => description === '')).toEqual([]);
    }),
  );
});
