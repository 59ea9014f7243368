import { describe, expect, it } from 'vitest';
import { failedExamples } from '@/server/code/rules/check-examples';
import { builtinRules } from '@/server/code/rules/load-rules';

describe.each(await builtinRules())('$language/$id', (rule) => {
  it.each(rule.grammars)('agrees with its examples in the %s grammar', async (grammar) => {
    expect(await failedExamples(rule, grammar)).toEqual([]);
  });

  it('has examples of the fault, its look-alikes, its disguises and its fix', () => {
    const lacking = Object.entries(rule.examples).filter(([, examples]) => examples.length === 0);
    expect(lacking.map(([kind]) => kind)).toEqual(rule.fix ? [] : ['rewritten']);
  });
});
