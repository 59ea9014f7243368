import type { WorkContext } from '@/server/agents/work-context';
import type { Analysis, AnalysisInput } from '@/server/reviewers/analysis';
import { analyseCoverage } from './analyse-coverage';
import { findByRules } from './find-by-rules';

/** Focused, skipped and toothless tests, and changed lines that no test runs. */
export async function analyseTests(context: WorkContext, input: AnalysisInput): Promise<Analysis> {
  const byRules = await findByRules(context, input, 'test');
  const coverage = await analyseCoverage(input, context.signal);
  return {
    ...coverage,
    findings: [...byRules.findings, ...coverage.findings],
    warnings: [...byRules.warnings, ...coverage.warnings],
  };
}
