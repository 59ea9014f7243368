import { numbered } from '@/server/agents/tools/read-tools';
import { maskedLines } from '@/server/code/masked-lines';
import type { FindingDraft } from '@/server/domain/findings/finding';
import { bounded } from '@/server/domain/words';
import { diffParts } from '@/server/reviewers/change/diff-parts';
import type { OpenChange } from '@/server/reviewers/change/open-change';
import { diffSection, joinSections, tagged } from './prompt-text';

const LINES_AROUND = 40;
const CODE_CHARACTERS = 30_000;

/** The code around a finding, and the part of its file's diff that is nearest to it. */
export async function codeSections(change: OpenChange, finding: FindingDraft): Promise<string> {
  if (finding.file === null) return '';
  const [first, last] = finding.lines ?? [1, 1];
  const from = Math.max(first - LINES_AROUND, 1);
  const lines = (await maskedLines(change.head, finding.file)) ?? [];
  const code = numbered(lines.slice(from - 1, last + LINES_AROUND), from).join('\n');
  const file = change.files.find(({ path }) => path === finding.file);
  const parts = file ? diffParts(file) : [];
  const part =
    parts.find(({ lines }) => lines.some(({ sign, number }) => sign !== '-' && number >= first)) ??
    parts.at(-1);
  return joinSections([
    tagged('code', bounded(code, CODE_CHARACTERS), { path: finding.file }),
    part ? await diffSection(change, part) : 'The diff of this file is not part of the review.',
  ]);
}
