import type { WorkContext } from '@/server/agents/work-context';
import { bytesIn } from '@/server/formats/packed-report';
import {
  PartialAnalysisError,
  type Analysis,
  type AnalysisInput,
} from '@/server/reviewers/analysis';
import { digestResults, digestSarif } from '@/server/reviewers/linters/place-results.aside';
import { runLinters } from '@/server/reviewers/linters/run-linters';
import { sarifFindings, type SarifReport } from '@/server/reviewers/linters/sarif-findings';
import { findByRules } from './find-by-rules';

async function sarifReports(context: WorkContext, input: AnalysisInput): Promise<SarifReport[]> {
  const paths = {
    files: new Set((await input.head.files()).keys()),
    changed: new Set(input.changed.map(({ path }) => path)),
  };
  const attached: SarifReport[] = [];
  for (const report of input.attachments.filter(({ kind }) => kind === 'sarif')) {
    const options = { bytes: bytesIn(report), signal: context.signal };
    const digest = await digestSarif({ report, paths }, options);
    attached.push({ name: report.name, analyzer: null, ...digest });
  }
  const produced = await runLinters(context, input.headCommit, context.config.analyzers);
  const digests = produced.map(({ analyzer, results }) => ({
    name: analyzer,
    analyzer,
    ...digestResults(results, paths),
  }));
  return [...digests, ...attached];
}

/** Secrets, rules and other linters' results, on the changed lines. */
export async function analyseValue(context: WorkContext, input: AnalysisInput): Promise<Analysis> {
  const byRules = await findByRules(context, input, 'value');
  const reports = await sarifReports(context, input).catch((error: unknown) => {
    context.signal.throwIfAborted();
    throw new PartialAnalysisError({ ...byRules, metrics: {}, details: {} }, error);
  });
  const byLinters = await Promise.all(
    reports.map((report) => sarifFindings(report, input, context.config.linter_rules)),
  );
  return {
    findings: [...byRules.findings, ...byLinters.flatMap((each) => each.findings)],
    metrics: {},
    details: {},
    warnings: [...byRules.warnings, ...byLinters.flatMap((each) => each.warnings)],
    attachedTools: reports.flatMap(({ tools }) => tools ?? []),
  };
}
