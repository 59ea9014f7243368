import { numbered } from '@/server/agents/tools/read-tools';
import { openSource } from '@/server/code/code-file';
import { enclosingCode } from '@/server/code/enclosing-code';
import { maskedLines } from '@/server/code/masked-lines';
import type { FindingDraft, LineRange } from '@/server/domain/findings/finding';
import { bounded } from '@/server/domain/words';
import type { Snapshot } from '@/server/git/files/snapshot';
import { diffParts } from '@/server/reviewers/change/diff-parts';
import type { OpenChange } from '@/server/reviewers/change/open-change';
import { widenDiff } from '@/server/reviewers/change/widen-diffs';
import { diffSection, joinSections, tagged } from './prompt-text';

const LINES_AROUND = 40;
const CODE_CHARACTERS = 30_000;

/** The lines near a place, and all of its function if there is room. A gap is marked `@@`. */
async function codeAround(head: Snapshot, path: string, [first, last]: LineRange): Promise<string> {
  const lines = numbered((await maskedLines(head, path)) ?? [], 1);
  const show = (ranges: LineRange[]): string => {
    const holds = (line: number): boolean =>
      ranges.some(([from, to]) => from <= line && line <= to);
    const rows = lines.flatMap((text, index) => {
      if (holds(index + 1)) return text;
      return holds(index + 2) ? '@@' : [];
    });
    return rows.join('\n');
  };
  const near: LineRange = [first - LINES_AROUND, last + LINES_AROUND];
  const whole = show([near, ...(await enclosingCode(await openSource(head, path), [first, last]))]);
  return whole.length <= CODE_CHARACTERS ? whole : show([near]);
}

/** The code around a finding, and the part of its file's diff that is nearest to it. */
export async function codeSections(change: OpenChange, finding: FindingDraft): Promise<string> {
  if (finding.file === null) return '';
  const [first, last] = finding.lines ?? [1, 1];
  const code = await codeAround(change.head, finding.file, [first, last]);
  const file = change.files.find(({ path }) => path === finding.file);
  const parts = file ? diffParts(await widenDiff(change, file)) : [];
  const part =
    parts.find(({ lines }) => lines.some(({ sign, number }) => sign !== '-' && number >= first)) ??
    parts.at(-1);
  return joinSections([
    tagged('code', bounded(code, CODE_CHARACTERS), { path: finding.file }),
    part ? await diffSection(change, part) : 'The diff of this file is not part of the review.',
  ]);
}
