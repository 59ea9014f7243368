import type { WorkContext } from '@/server/agents/work-context';
import type { CodeFile } from '@/server/code/code-file';
import { loadRules } from '@/server/code/rules/load-rules';
import { fillIn, matchRule, replacementFor } from '@/server/code/rules/match-rule';
import type { Rule } from '@/server/code/rules/rule';
import { linesOf, type SyntaxNode } from '@/server/code/syntax';
import { isTestCode } from '@/server/code/tests/is-test-code';
import { SECRET_RULE, type FindingDraft } from '@/server/domain/findings/finding';
import { PRIORITY_OF, reaches } from '@/server/domain/findings/priority';
import { CATEGORIES, type ReviewType } from '@/server/domain/reviews/review-type';
import { maskSecrets } from '@/server/formats/secrets';
import type { Analysis, AnalysisInput } from '@/server/reviewers/analysis';
import { TRACE_RULES } from '@/server/reviewers/mlflow/rules/all-rules';
import { touches, changedSources, findInEach, type ChangedSource } from './changed-sources';
import { secretFindings } from './secret-findings';
import { TEST_RULES, testFindings } from './test-findings';

function reviewTypeOf({ category }: Rule): ReviewType {
  return CATEGORIES.test.some((name) => name === category) ? 'test' : 'value';
}

async function findingOf(
  rule: Rule,
  source: CodeFile,
  match: SyntaxNode,
  { isAsWritten, isTest }: { isAsWritten: boolean; isTest: boolean },
): Promise<FindingDraft> {
  const say = (template: string): Promise<string> => maskSecrets(fillIn(template, match));
  const priority = PRIORITY_OF[rule.severity];
  const advisory = rule.in_tests === 'advisory' && isTest;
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
    origin: {
      kind: 'rule',
      rule: rule.id,
      hasRewrite: isAsWritten && replacementFor(rule, match) !== null,
    },
  };
}

/** At most one finding for each rule and line. */
async function ruleFindings(
  rules: Rule[],
  { source, added }: ChangedSource,
): Promise<FindingDraft[]> {
  const findings: FindingDraft[] = [];
  const isTest = await isTestCode(source);
  for (const rule of rules) {
    if (rule.in_tests === 'ignored' && isTest) continue;
    const reported = new Set<number>();
    const { matches, isAsWritten } = await matchRule(rule, source);
    for (const match of matches) {
      const lines = linesOf(match);
      if (!touches(added, lines) || reported.has(lines[0])) continue;
      reported.add(lines[0]);
      findings.push(await findingOf(rule, source, match, { isAsWritten, isTest }));
    }
  }
  return findings;
}

const WRITTEN_IN_CODE = { test: testFindings, value: secretFindings };

/** Those of `rules`, and of the rules that are written in code. */
export function idsOfAllRules(rules: Rule[]): string[] {
  const ids = [...rules, ...TRACE_RULES].map(({ id }) => id);
  return [...new Set([...ids, SECRET_RULE, ...Object.keys(TEST_RULES)])].sort();
}

function unknownRules(disabled: string[], rules: Rule[]): string[] {
  const known = idsOfAllRules(rules);
  const choices = known.join(', ');
  return disabled
    .filter((id) => !known.includes(id))
    .map((id) => `disabled_rules names ${id}, which is not a rule. The rules are ${choices}.`);
}

/** What one reviewer's rules find on the added lines of `sources`. */
export function applyRules(
  allRules: Rule[],
  sources: ChangedSource[],
  { type, signal }: { type: 'test' | 'value'; signal: AbortSignal },
): Promise<FindingDraft[]> {
  const rules = allRules.filter((rule) => reviewTypeOf(rule) === type);
  return findInEach(sources, signal, async (changed) => [
    ...(await ruleFindings(rules, changed)),
    ...(await WRITTEN_IN_CODE[type](changed)),
  ]);
}

/** What one reviewer's rules find on the changed lines, less the rules that are switched off. */
export async function findByRules(
  { config, signal }: Pick<WorkContext, 'config' | 'signal'>,
  input: AnalysisInput,
  type: 'test' | 'value',
): Promise<Pick<Analysis, 'findings' | 'warnings'>> {
  const sources = await changedSources(input);
  // `disabled_rules` may name a rule of any language.
  const paths =
    config.disabled_rules.length > 0 ? undefined : sources.map(({ source }) => source.path);
  const allRules = await loadRules(input.base, paths);
  const findings = await applyRules(allRules, sources, { type, signal });
  return {
    findings: findings.filter(
      ({ origin }) => origin.kind !== 'rule' || !config.disabled_rules.includes(origin.rule),
    ),
    warnings: type === 'value' ? unknownRules(config.disabled_rules, allRules) : [],
  };
}
