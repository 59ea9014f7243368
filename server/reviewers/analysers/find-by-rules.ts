import type { WorkContext } from '@/server/agents/work-context';
import { loadRules } from '@/server/code/rules/load-rules';
import type { Rule } from '@/server/code/rules/rule';
import type { Analysis, AnalysisInput } from '@/server/reviewers/analysis';
import { TRACE_RULES } from '@/server/reviewers/mlflow/rules/all-rules';
import { changedSources, findInEach } from './changed-sources';
import { reviewTypeOf, ruleFindings } from './rule-findings';
import { SECRET_RULE, secretFindings } from './secret-findings';
import { TEST_RULES, testFindings } from './test-findings';

const WRITTEN_IN_CODE = { test: testFindings, value: secretFindings };

function unknownRules(disabled: string[], rules: Rule[]): string[] {
  const ids = [...rules, ...TRACE_RULES].map(({ id }) => id);
  const known = new Set([...ids, SECRET_RULE, ...Object.keys(TEST_RULES)]);
  const choices = [...known].sort().join(', ');
  return disabled
    .filter((id) => !known.has(id))
    .map((id) => `disabled_rules names ${id}, which is not a rule. The rules are ${choices}.`);
}

/** What one reviewer's rules find on the changed lines, less the rules that are switched off. */
export async function findByRules(
  { config, signal }: Pick<WorkContext, 'config' | 'signal'>,
  input: AnalysisInput,
  type: 'test' | 'value',
): Promise<Pick<Analysis, 'findings' | 'warnings'>> {
  const [allRules, sources] = await Promise.all([loadRules(input.base), changedSources(input)]);
  const rules = allRules.filter((rule) => reviewTypeOf(rule) === type);
  const findings = await findInEach(sources, signal, async (changed) => [
    ...(await ruleFindings(rules, changed)),
    ...(await WRITTEN_IN_CODE[type](changed)),
  ]);
  return {
    findings: findings.filter(
      ({ origin }) => origin.kind !== 'rule' || !config.disabled_rules.includes(origin.rule),
    ),
    warnings: type === 'value' ? unknownRules(config.disabled_rules, allRules) : [],
  };
}
