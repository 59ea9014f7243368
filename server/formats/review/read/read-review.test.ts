import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { FixpointError } from '@/server/domain/errors';
import { decodeText } from '@/server/formats/decode-text';
import { writeReview } from '@/server/formats/review/write/write-review';
import { HANDWRITTEN, hostileText, REFUND_REVIEW } from '@/testing/review-documents';
import { readReview } from './read-review';

const WRITTEN = writeReview(REFUND_REVIEW);
const FRONTMATTER = HANDWRITTEN.slice(0, HANDWRITTEN.indexOf('# Refund'));
const [FIRST, SECOND] = REFUND_REVIEW.findings;

const read = (text: string) => readReview('r.md', text);

function edit(from: string | RegExp, to: string, text = HANDWRITTEN) {
  expect(text).toMatch(from);
  return text.replace(from, to);
}

const withJson = (json: string) => `${FRONTMATTER}\`\`\`json\n${json}\n\`\`\`\n`;

describe('other spellings of the same review', () => {
  it.each([
    ['as it is', '# Refund', '# Refund'],
    ['a severity word', '(P0,', '(Critical,'],
    ['both words', '(P0,', '(p0 - critical,'],
    ['a fraction', 'Confidence: 92%', 'confidence: 0.92'],
    ['a bare confidence', 'Confidence: 92%', 'Confidence 92'],
    ['confidence last', 'Confidence: 92%', '92% confidence'],
    ['square brackets', /F-001: (.*) \(P0, Confidence: 92%\)/, 'F-001: [P0] $1 [92%]'],
    ['facts as fields', ' (P0, Confidence: 92%)', '\n**Severity**: Critical\n**Confidence**: 92%'],
    ['facts inside the title', /F-001: .* (\(P0.*)/, 'F-001: A $1 refund can be paid twice'],
    ['no-break spaces', / /g, '\u00a0'],
    ['colour codes', /### F-002.*/, '\u001b[32m$&\u001b[0m'],
    ['a short id', '### F-001:', '### f1 -'],
    ['a numbered heading', '### F-001:', '### 1.'],
    ['a deeper heading', '### F-001:', '#### F-001:'],
    ['an en dash', ':12-20', ':12–20'],
    ['a GitHub anchor', ':12-20', '#L12-L20'],
    ['lines in words', ':12-20`', '` (lines 12 to 20)'],
    ['a lines field', ':12-20`', '`\n**Lines**: 12-20'],
    ['a link', '`src/refund.ts:12-20`', '[src/refund.ts:12-20](../src/refund.ts)'],
    ['Code for File', '**File**', '**Code**'],
    ['a colon inside the bold', /\*\*(\w+)\*\*:/g, '**$1:**'],
    ['fields as a list', /^\*\*(Category|File)/gm, '- **$1'],
    ['plain labels', /\*\*([\w ]+)\*\*:/g, '$1:'],
    ['capitals', 'review_type: value', 'Review_Type: VALUE'],
    ['other headings', '## Files Reviewed', '## 4. FILES REVIEWED'],
    ['no quotes', /"/g, ''],
    ['a time zone', '2026-03-02T09:15:00Z', '2026-03-02 10:15:00.250 +01:00'],
    ['one task', /:\n {2}- "TASK-140"/, ': task-140'],
    ['a pull request with #', 'pr_number: 18', 'pr_number: "#18"'],
    ['minutes', '70s', '1m 10s'],
    ['leading blank lines', /^/, '\n\n'],
    ['a fence around the file', /^[^]*$/, '```markdown\n$&```\n'],
    ['a fence around the frontmatter', /^---[^]*?\n---\n/, '```yaml\n$&```\n'],
  ])('%s', (_, from, to) => {
    expect(read(edit(from, to))).toEqual({ document: REFUND_REVIEW, warnings: [] });
  });

  it.each([
    ['CRLF', Buffer.from(HANDWRITTEN.replaceAll('\n', '\r\n'))],
    ['a BOM', Buffer.from(`\ufeff${HANDWRITTEN}`)],
    ['UTF-16LE', Buffer.from(`\ufeff${HANDWRITTEN}`, 'utf16le')],
    ['UTF-16BE', Buffer.from(`\ufeff${HANDWRITTEN}`, 'utf16le').swap16()],
  ])('%s', (_, bytes) => {
    expect(read(decodeText(bytes))).toEqual({ document: REFUND_REVIEW, warnings: [] });
  });

  it.each(['1234567', '12e4567', '0012345'])('keeps the unquoted commit %s', (commit) => {
    expect(read(edit('"9f3c2ab"', commit)).document.commit).toBe(commit);
  });

  it('takes pr_number: null for none', () => {
    expect(read(edit(': 18', ': null')).document.pr_number).toBeNull();
  });
});

describe('what the format does not define', () => {
  it('keeps unknown categories, fields and sections through an export', () => {
    const text = edit('`code_smell`', 'Naming\n**Impact**: Low\n**Trace**: `tr-1`, `tr-2`')
      .replace('pr_number', 'owners: [payments]\npr_number')
      .replace('## Metrics', '## Risks\n\n### Money\n\nSome.\n\n## Metrics');
    const { document } = read(text);
    expect(document).toEqual({
      ...REFUND_REVIEW,
      findings: [
        FIRST,
        { ...SECOND, category: 'Naming', traces: ['tr-1', 'tr-2'], extra: { impact: 'Low' } },
      ],
      extra: {
        frontmatter: { owners: ['payments'] },
        sections: [{ heading: 'Risks', markdown: '### Money\n\nSome.' }],
      },
    });
    expect(read(writeReview(document))).toEqual({ document, warnings: [] });
  });

  it('reads a finding that has a trace and a code sample but no file', () => {
    const text = edit('**File**: `src/fees.ts:4`', '**Trace**: tr-9\n**Code**:\n```\n## x\n```');
    expect(read(text).document.findings[1]).toEqual({
      ...SECOND,
      file: null,
      lines: null,
      traces: ['tr-9'],
      extra: { code: '```\n## x\n```' },
    });
  });

  it('keeps further locations, and remarks in the list of files', () => {
    const text = edit(':12-20`', ':12-20`, `src/pay.ts:3`').replace('0 findings', 'only skimmed');
    const { findings, files, extra } = read(text).document;
    const all_locations = '`src/refund.ts:12-20`, `src/pay.ts:3`';
    expect(findings[0]).toEqual({ ...FIRST, extra: { all_locations } });
    expect(files).toEqual(REFUND_REVIEW.files);
    expect(extra.sections).toEqual([
      { heading: 'Notes on the files reviewed', markdown: '- `src/order.ts` - only skimmed' },
    ]);
  });
});

describe('the JSON block', () => {
  const loose = `{"findings": [
    {"Severity": "critical", "confidence": 1, "file": "a.ts:3-4", "title": "One", "cwe": 20},
    {"id": "F-7", "priority": "p2", "confidence": 0.81, "line": 9, "issue": "Why",}, // last
  ]}`;

  it('is enough without prose, in any spelling', () => {
    const blank = { category: 'uncategorized', suggestion: '', generated_task: null, traces: [] };
    expect(read(withJson(loose)).document.findings).toEqual([
      {
        ...blank,
        id: 'F-001',
        priority: 'P0',
        confidence: 100,
        file: 'a.ts',
        lines: [3, 4],
        title: 'One',
        description: '',
        extra: { cwe: 20 },
      },
      {
        ...blank,
        id: 'F-007',
        priority: 'P2',
        confidence: 81,
        file: null,
        lines: [9, 9],
        title: '',
        description: 'Why',
        extra: {},
      },
    ]);
  });

  it('may have comments of either kind, which strings may quote', () => {
    const finding = '{"priority": "P1", /* sure */ "confidence": 1.0, "title": "a /* b */ // c,]"}';
    expect(read(withJson(`{"findings": [${finding}, // one\n]}`)).document.findings).toMatchObject([
      { confidence: 100, title: 'a /* b */ // c,]' },
    ]);
  });

  it('says where its syntax is wrong, and on which line a wrong finding opens', () => {
    expect(() => read(withJson('{"findings": [\n{"a": 1 "b": 2}]}'))).toThrow(
      'r.md:31: The JSON block is not valid: comma expected at column 9.',
    );
    expect(() => read(withJson('{"findings": [ // {\n\n{"priority": "P1"}]}'))).toThrow(
      'r.md:32: F-001 has no confidence',
    );
  });

  it('is enough without frontmatter, when the path says what was reviewed', () => {
    const { document, warnings } = readReview('reviews/pay/REVIEW-test-abc1234.md', loose);
    expect(document).toMatchObject({ branch: 'pay', commit: 'abc1234', review_type: 'test' });
    expect(document.findings).toHaveLength(2);
    expect(warnings).toContain(
      'reviews/pay/REVIEW-test-abc1234.md:1: branch is missing; it is taken to be "pay".',
    );
  });

  it('wins over prose that was edited by hand, with a warning', () => {
    const text = edit('(P0,', '(P1,', WRITTEN)
      .replace('Name it.', 'Leave it.')
      .replace('70s', '7s');
    const wins = 'The JSON block wins; make the change there too.';
    expect(read(text)).toEqual({
      document: REFUND_REVIEW,
      warnings: [
        `r.md:45: The prose and the JSON of F-001 differ in priority. ${wins}`,
        `r.md:60: The prose and the JSON of F-002 differ in suggestion. ${wins}`,
        'r.md:40: The table and the JSON differ in review_duration_seconds. The JSON block wins.',
      ],
    });
  });

  it('is not confused with JSON that a finding quotes', () => {
    const suggestion = 'Answer:\n```json\n{"findings": [{"id": "F-009"}]}\n```';
    expect(read(edit('Name it.', suggestion))).toEqual({
      document: { ...REFUND_REVIEW, findings: [FIRST, { ...SECOND, suggestion }] },
      warnings: [],
    });
  });

  it('keeps a finding that only the prose has as a note', () => {
    const added = '### F-003: More (P1, Confidence: 90%)';
    const { document, warnings } = read(edit('## Files', `${added}\n\n## Files`, WRITTEN));
    expect(document.findings).toEqual(REFUND_REVIEW.findings);
    expect(document.extra.sections).toEqual([
      { heading: 'Left out of the JSON block', markdown: `\\${added}` },
    ]);
    expect(warnings).toEqual([expect.stringContaining('r.md:71: F-003 is only in the prose')]);
  });

  it('gives way to an edited summary, which only the prose holds', () => {
    const text = writeReview({ ...REFUND_REVIEW, summary: '# Odd' }).replace('\\# Odd', 'Mended');
    expect(read(text).document.summary).toBe('Mended');
  });
});

it('warns when a finding runs into the next for want of a heading', () => {
  expect(read(edit('### F-002', 'F-002')).warnings).toContain(
    'r.md:62: F-001 has a second Category. If another finding starts here, give it a ### heading.',
  );
});

it('warns of counts that disagree with the findings', () => {
  expect(read(edit('p1_count: 0', 'p1_count: 4')).warnings).toEqual([
    'r.md:19: p1_count is 4, but the findings make it 0.',
  ]);
});

it.each(
  [
    ['r.md:45: F-001 has the priority "urgent"', edit('(P0,', '(urgent,')],
    ['r.md:45: F-001 has the confidence "1"', edit('92%', '1')],
    ['r.md:45: F-001 has the confidence "920%"', edit('92%', '920%')],
    ['r.md:45: F-001 has no confidence', edit(', Confidence: 92%', '')],
    ['r.md:48: F-001 has the lines', edit(':12-20', ':20-12')],
    ['r.md:60: F-001 is already the id of the finding on line 45', edit('F-002', 'F-001')],
    ['r.md:15: review_type cannot be "valeu". Did you mean "value"?', edit('e: value', 'e: valeu')],
    ['r.md:6: "02/03/2026" is not a time', edit('2026-03-02T09:15:00Z', '02/03/2026')],
    ['r.md:6: "2026-02-30" is not a time', edit('2026-03-02T09:15:00Z', '2026-02-30')],
    ['r.md:4: This is not a review: its type is "task"', edit('type: review', 'type: task')],
    ['r.md:10: "branch" is already given on line 9', edit('commit:', 'branch: b\ncommit:')],
    ['r.md:1: commit is missing', edit(/commit:.*/, '')],
    ['r.md:1: The frontmatter is never closed', '---\nid: x\n'],
    ['r.md:1: The file is empty', '\n'],
    ['r.md:56: This code fence is never closed', edit('**Generated', '```\n**Generated')],
    ['r.md:31: No finding could be read', `${FRONTMATTER}## Findings\n\n- a race`],
    ['r.md:31: The JSON block is not valid', withJson('{"findings": [\n{"a": 1 "b": 2}]}')],
    [
      'r.md:33: There is already a JSON block',
      `${withJson('{"findings": []}')}\n~~~\n{"findings": []}\n~~~`,
    ],
    ['nested deeper than the limit of 64', withJson(`{"findings": ${'['.repeat(100_000)}`)],
    ['nested deeper than the limit of 64', edit('pr_number: 18', `a: ${'['.repeat(100_000)}`)],
    ['larger than the limit of 16 MB', HANDWRITTEN + 'x'.repeat(2 ** 24)],
  ].map(([message = '', text = '']) => ({ message, text })),
)('refuses: $message', ({ message, text }) => {
  expect(() => read(text)).toThrow(message);
});

it('takes a list under Findings for no findings only if the file says that it has none', () => {
  const uncounted = FRONTMATTER.replace(/^\w+_count.*\n/gm, '');
  const warningsOf = (findings: string, frontmatter = uncounted) =>
    read(`${frontmatter}## Findings\n\n${findings}`).warnings;
  expect(warningsOf('1. A race in src/refund.ts (P0)')).toEqual([
    expect.stringContaining('r.md:27: No finding could be read here, so this is kept as a note.'),
  ]);
  expect(warningsOf('| P0 | A race |')).toHaveLength(1);
  expect(warningsOf('Nothing to report.')).toEqual([]);
  expect(warningsOf('- Nothing', FRONTMATTER.replace(/(_count: )\d/g, '$10'))).toEqual([]);
});

it('reads a damaged file into one that exports stably, or says what is wrong with it', () => {
  const damage = fc.record({ at: fc.nat(WRITTEN.length), cut: fc.nat(30), text: hostileText });
  fc.assert(
    fc.property(fc.constantFrom(HANDWRITTEN, WRITTEN), damage, (original, { at, cut, text }) => {
      const damaged = original.slice(0, at) + text + original.slice(at + cut);
      let document;
      try {
        ({ document } = read(decodeText(Buffer.from(damaged))));
      } catch (error) {
        expect(error).toBeInstanceOf(FixpointError);
        expect((error as Error).message).toMatch(/^r\.md:\d+: /);
        return;
      }
      const exported = writeReview(document);
      expect(writeReview(read(exported).document)).toBe(exported);
    }),
    { seed: 7, numRuns: 500 },
  );
});
