import { findQuote } from '@/server/code/find-quote';
import { maskedLines } from '@/server/code/masked-lines';
import type { FindingDraft, LineRange } from '@/server/domain/findings/finding';
import { bounded } from '@/server/domain/words';
import type { Snapshot } from '@/server/git/files/snapshot';
import type { Candidate } from './candidate';

const WIDEST_RANGE = 60;
const LONGEST_QUOTE_SHOWN = 200;

/** Forgives an absolute path, a diff's `b/`, and a shortened path that fits only one file. */
async function resolvePath(head: Snapshot, written: string): Promise<string | null> {
  const files = await head.files();
  if (files.has(written)) return written;
  const path = written
    .trim()
    .replaceAll('\\', '/')
    .replace(/^(\.|a|b)\//, '');
  const segments = path.split('/');
  const isAbsolute = /^(\w:)?\//.test(path);
  const tails = isAbsolute
    ? segments.map((_name, index) => segments.slice(index).join('/'))
    : [path];
  const exact = tails.find((tail) => files.has(tail));
  if (exact) return exact;
  const [only, another] = [...files.keys()].filter((file) => file.endsWith(`/${path}`));
  return only && !another ? only : null;
}

function ungrounded(finding: FindingDraft, reason: string): Candidate {
  return { ...finding, lines: null, evidence: null, filter: { kind: 'ungrounded', reason } };
}

/** The claimed lines if they hold the quotation, else its nearest occurrence. */
function linesOfQuote(quote: string, claimed: LineRange | null, code: string[]): LineRange | null {
  const [first, last] = claimed ?? [0, 0];
  const found = findQuote(quote, code);
  const isPlausible = first >= 1 && last <= code.length && last - first < WIDEST_RANGE;
  if (isPlausible && found.some(([start, end]) => start >= first && end <= last)) return claimed;
  return found.sort((a, b) => Math.abs(a[0] - first) - Math.abs(b[0] - first))[0] ?? null;
}

function groundInFile(finding: FindingDraft, code: string[]): Candidate {
  const at = (lines: LineRange): Candidate => {
    const evidence = code.slice(lines[0] - 1, lines[1]).join('\n');
    return { ...finding, lines, evidence, filter: null };
  };
  if (finding.evidence?.trim()) {
    const lines = linesOfQuote(finding.evidence, finding.lines, code);
    const quote = bounded(finding.evidence.trim(), LONGEST_QUOTE_SHOWN);
    return lines ? at(lines) : ungrounded(finding, `${finding.file} does not hold: ${quote}`);
  }
  if (finding.origin.kind === 'model') return ungrounded(finding, 'It quotes no code.');
  // Other tools name a place without quoting it. The verifier then reads the code there.
  if (finding.lines === null) return { ...finding, evidence: null, filter: null };
  const [first, last] = finding.lines;
  if (first >= 1 && first <= code.length) {
    return at([first, Math.min(Math.max(first, last), code.length)]);
  }
  return ungrounded(finding, `${finding.file} has no line ${first}.`);
}

async function groundInCode(finding: FindingDraft, head: Snapshot): Promise<Candidate> {
  if (finding.file === null) return ungrounded(finding, 'It names no file and no known trace.');
  const file = await resolvePath(head, finding.file);
  const code = file === null ? null : await maskedLines(head, file);
  if (code) return groundInFile({ ...finding, file }, code);
  return ungrounded(finding, `${finding.file} is not a text file of the reviewed commit.`);
}

/** Ties a model's or another tool's finding to real code or a real trace, or filters it. */
export async function groundFinding(
  finding: FindingDraft,
  head: Snapshot,
  knownTraces: ReadonlySet<string> = new Set(),
): Promise<Candidate> {
  const traces = finding.traces.filter((trace) => knownTraces.has(trace));
  const grounded = await groundInCode({ ...finding, traces }, head);
  const hasOnlyTraces = grounded.filter !== null && traces.length > 0;
  return hasOnlyTraces ? { ...grounded, file: null, filter: null } : grounded;
}
