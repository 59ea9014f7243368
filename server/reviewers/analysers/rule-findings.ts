import type { CodeFile } from '@/server/code/code-file';
import { fillIn, matchRule, replacementFor } from '@/server/code/rules/match-rule';
import type { Rule } from '@/server/code/rules/rule';
import { linesOf, type SyntaxNode } from '@/server/code/syntax';
import { servesTests } from '@/server/code/tests/test-paths';
import type { FindingDraft } from '@/server/domain/finding';
import { PRIORITY_OF, reaches } from '@/server/domain/priority';
import { CATEGORIES, type ReviewType } from '@/server/domain/review-type';
import { maskSecrets } from '@/server/formats/secrets';
import { touches, type ChangedSource } from './changed-sources';

export function reviewTypeOf({ category }: Rule): ReviewType {
  return CATEGORIES.test.some((name) => name === category) ? 'test' : 'value';
}

async function findingOf(rule: Rule, source: CodeFile, match: SyntaxNode): Promise<FindingDraft> {
  const say = (template: string): Promise<string> => maskSecrets(fillIn(template, match));
  const priority = PRIORITY_OF[rule.severity];
  const advisory = rule.in_tests === 'advisory' && servesTests(source.path);
  const lines = linesOf(match);
  return {
    reviewType: reviewTypeOf(rule),
    category: rule.category,
    priority: advisory && reaches(priority, 'high') ? 'P2' : priority,
    confidence: rule.confidence,
    file: source.path,
    lines,
    title: (await say(rule.message)).replace(/\s+/g, ' '),
    description: await say(rule.note ?? rule.message),
    suggestion: await say(rule.suggestion),
    evidence: await source.evidence(lines),
    traces: [],
    origin: { kind: 'rule', rule: rule.id, hasRewrite: replacementFor(rule, match) !== null },
  };
}

/** At most one finding for each rule and line. */
export async function ruleFindings(
  rules: Rule[],
  { source, added }: ChangedSource,
): Promise<FindingDraft[]> {
  const findings: FindingDraft[] = [];
  for (const rule of rules) {
    if (rule.in_tests === 'ignored' && servesTests(source.path)) continue;
    const reported = new Set<number>();
    for (const match of await matchRule(rule, source)) {
      const lines = linesOf(match);
      if (!touches(added, lines) || reported.has(lines[0])) continue;
      reported.add(lines[0]);
      findings.push(await findingOf(rule, source, match));
    }
  }
  return findings;
}
