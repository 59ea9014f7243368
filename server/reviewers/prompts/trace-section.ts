import { bounded } from '@/server/domain/words';
import { maskSecrets } from '@/server/formats/secrets';
import type { Analysis } from '@/server/reviewers/analysis';
import { findingSection, joinSections, tagged } from './prompt-text';

const SECTION_CHARACTERS = 40_000;

/** What was computed from the traces. Nothing for an analysis of code. */
export async function traceSection({ details, findings }: Analysis): Promise<string> {
  if (!details.traceStats) return '';
  const { traces, operations, errorClusters } = details.traceStats;
  const rows = [{ traces }, ...operations, ...errorClusters].map((row) => JSON.stringify(row));
  const section = async (tag: string, text: string): Promise<string> =>
    tagged(tag, bounded(await maskSecrets(text), SECTION_CHARACTERS));
  return joinSections([
    await section('trace_statistics', rows.join('\n')),
    await section('analyser_findings', joinSections(findings.map(findingSection))),
  ]);
}
