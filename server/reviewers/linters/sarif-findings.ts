import { CodeFile, openSource } from '@/server/code/code-file';
import type { FindingDraft, FindingOrigin } from '@/server/domain/findings/finding';
import { addedLines } from '@/server/domain/reviews/change';
import type { Config } from '@/server/domain/settings/config';
import { count } from '@/server/domain/words';
import type { SarifResult } from '@/server/formats/sarif/read-sarif';
import { maskSecrets } from '@/server/formats/secrets';
import type { Analysis, AnalysisInput } from '@/server/reviewers/analysis';
import { touches } from '@/server/reviewers/builtin/changed-sources';
import type { LeftOut, SarifDigest } from './place-results.aside';
import { weighResult } from './weigh-result';

export interface SarifReport extends SarifDigest {
  name: string;
  /** The command that can produce it again; null for an attached file. */
  analyzer: string | null;
  /** Of an attached file, the tools that ran. */
  tools?: string[];
}

const CONFIDENCE = 85;
const LONGEST_TITLE = 100;

export function originOf({ tool, rule }: SarifResult, analyzer: string | null): FindingOrigin {
  return { kind: 'sarif', tool, rule, analyzer };
}

async function findingOf(
  result: SarifResult,
  source: CodeFile,
  { analyzer, chosen }: { analyzer: string | null; chosen: Config['linter_rules'] },
): Promise<FindingDraft> {
  const message = await maskSecrets(result.message);
  const [headline = ''] = message.split('\n');
  const help = result.help ? ` ${await maskSecrets(result.help)}` : '';
  return {
    reviewType: 'value',
    ...weighResult(result, chosen),
    confidence: CONFIDENCE,
    file: source.path,
    lines: result.lines,
    title: headline.length > LONGEST_TITLE ? `${headline.slice(0, LONGEST_TITLE)}…` : headline,
    description: `${result.tool} reports ${result.rule} here: ${message}`,
    suggestion: `Change the code so that it satisfies ${result.rule}.${help}`,
    evidence: result.lines && (await source.evidence(result.lines)),
    traces: [],
    origin: originOf(result, analyzer),
  };
}

function leftOut(name: string, { amount, first }: LeftOut, cause: string): string[] {
  if (!first) return [];
  const example = first.path ? `${first.rule} in ${first.path}` : first.rule;
  return [`${name}: left out ${count(amount, 'result')} ${cause}, such as ${example}.`];
}

/** A linter's results on the changed lines, also in files that our own reviewers skip. */
export async function sarifFindings(
  { name, analyzer, inChangedFiles, unplaced }: SarifReport,
  { changed, head }: AnalysisInput,
  chosen: Config['linter_rules'],
): Promise<Pick<Analysis, 'findings' | 'warnings'>> {
  const added = new Map(changed.map((file) => [file.path, addedLines(file)]));
  const findings: FindingDraft[] = [];
  const pastTheEnd: SarifResult[] = [];
  for (const { result, path } of inChangedFiles) {
    const lines = added.get(path);
    if (!lines) continue;
    // A binary file has no lines, but a result can be about all of it.
    const source = (await openSource(head, path)) ?? new CodeFile(path, '');
    if (result.lines && result.lines[0] > source.lines.length) pastTheEnd.push(result);
    else if (!result.lines || touches(lines, result.lines)) {
      findings.push(await findingOf(result, source, { analyzer, chosen }));
    }
  }
  const warnings = [
    ...leftOut(name, unplaced, 'that matched no file in the repository'),
    ...leftOut(
      name,
      { amount: pastTheEnd.length, first: pastTheEnd[0] },
      'on lines that this commit does not have',
    ),
  ];
  return { findings, warnings };
}
