import { testsIn, type TestCase } from '@/server/code/tests/list-tests';
import { isTestPath } from '@/server/code/tests/test-paths';
import type { FindingDraft, LineRange } from '@/server/domain/findings/finding';
import { maskSecrets } from '@/server/formats/secrets';
import { touches, type ChangedSource } from './changed-sources';

export const TEST_RULES = {
  'skipped-test': {
    category: 'test_smell',
    confidence: 90,
    title: 'Skipped test',
    harm: 'is skipped on every run, so the suite passes when the behaviour it describes breaks.',
    suggestion: 'Remove the skip and make the test pass.',
  },
  'test-without-assertion': {
    category: 'weak_assertion',
    confidence: 80,
    title: 'Test asserts nothing',
    harm: 'has no assertion that can fail, so it passes when the code returns a wrong result.',
    suggestion: 'Compare the result, or the effect, with the value that it should have.',
  },
  'weak-assertion': {
    category: 'weak_assertion',
    confidence: 80,
    title: 'Test accepts almost any result',
    harm: 'checks only that a value exists or has a type, so it passes when the value is wrong.',
    suggestion: 'Assert the exact value, or the properties that callers rely on.',
  },
} as const;

export interface TestFlaw {
  rule: keyof typeof TEST_RULES;
  lines: LineRange;
}

/** Such a test says by its name that running to the end is all it asks. */
const ONLY_RUNS =
  /(not|n't|no|never|without)[ _]?(throw|rais|crash|panic|fail|error|hang|leak)|smoke|concurrent|compiles|(\b|_)race/i;

export function flawOf({ name, lines: [first], skip, assertions }: TestCase): TestFlaw | null {
  if (skip?.when === 'always') return { rule: 'skipped-test', lines: [skip.line, skip.line] };
  if (ONLY_RUNS.test(name) || assertions.some(({ strength }) => strength === 'specific')) {
    return null;
  }
  const weak = assertions.find(({ strength }) => strength === 'weak');
  if (weak) return { rule: 'weak-assertion', lines: weak.lines };
  return { rule: 'test-without-assertion', lines: assertions[0]?.lines ?? [first, first] };
}

/** Flaws of the tests that the change wrote or edited. A skipped suite is one finding. */
export async function testFindings(changed: ChangedSource): Promise<FindingDraft[]> {
  const { source, added, cuts } = changed;
  if (!isTestPath(source.path)) return [];
  const isEdited = (lines: LineRange): boolean => touches(added, lines) || touches(cuts, lines);
  const findings = new Map<string, FindingDraft>();
  for (const test of await testsIn(source, isEdited)) {
    const flaw = flawOf(test);
    if (!flaw || findings.has(`${flaw.rule}:${flaw.lines[0]}`)) continue;
    const isNew = flaw.rule === 'skipped-test' ? touches(added, flaw.lines) : isEdited(test.lines);
    if (!isNew) continue;
    const { category, confidence, title, harm, suggestion } = TEST_RULES[flaw.rule];
    const name = await maskSecrets(test.name.replace(/\s+/g, ' '));
    findings.set(`${flaw.rule}:${flaw.lines[0]}`, {
      reviewType: 'test',
      category,
      priority: 'P2',
      confidence,
      file: source.path,
      lines: flaw.lines,
      title: `${title}: ${name}`,
      description: `The test "${name}" ${harm}`,
      suggestion,
      evidence: await source.evidence(flaw.lines),
      traces: [],
      origin: { kind: 'rule', rule: flaw.rule, hasRewrite: false },
    });
  }
  return [...findings.values()];
}
