import { stripVTControlCharacters } from 'node:util';
import { countByPriority, PRIORITIES } from '@/server/domain/findings/priority';
import type { DocumentFinding, ReviewDocument } from '@/server/domain/reviews/review-document';
import { escapeBlock } from '@/server/formats/review/escape-prose';
import { restoreParts } from '@/server/formats/review/exact-text';
import { scanLines, type Line } from '@/server/formats/review/outline';
import { SourceFile } from '@/server/formats/source-file';
import { COUNT_KEYS, readFrontmatter, type Frontmatter } from './read-frontmatter';
import { readJsonBlock } from './read-json-block';
import { countKnownFields, readProseFinding } from './read-prose-finding';
import { readSections } from './read-sections';
import { reconcileFindings } from './reconcile-findings';
import { splitBody, type Body } from './split-body';

const MAX_REVIEW_MEGABYTES = 16;
const MAX_LINES = 300_000;
const MAX_FINDINGS = 5000;

const LIST_ITEM_OR_ROW = /^\s*(?:[-*+•]|\d+[.)]|\|) /;
const HOW_TO_WRITE_FINDINGS =
  'Give each a heading like "### F-001: Title (P1, Confidence: 90%)", or add the JSON block.';

export interface ReviewReading {
  document: ReviewDocument;
  warnings: string[];
}

/** Reads a review's markdown, whoever wrote it. `name` is the file's path, for messages. */
export function readReview(name: string, text: string): ReviewReading {
  const file = new SourceFile(name);
  file.limitSize(text, MAX_REVIEW_MEGABYTES);
  const { yaml, lines } = splitFrontmatter(file, withoutPasteMarks(text));
  const frontmatter = readFrontmatter(file, yaml);
  const body = splitBody(file, lines);
  const json = body.json && readJsonBlock(file, body.json);
  if (Math.max(body.findings.length, json?.findings.length ?? 0) > MAX_FINDINGS) {
    throw file.error(1, `There are more findings than the limit of ${MAX_FINDINGS}.`);
  }
  if (!json) checkUnreadFindings(file, body, frontmatter);

  const prose = body.findings.map((piece, index) => readProseFinding(file, piece, index));
  const { findings, leftOut } = reconcileFindings(file, prose, json?.findings ?? null);
  const { metrics, ...read } = readSections(file, body, json?.metrics ?? {});
  const title = body.title ?? frontmatter.fields.subject;
  const { sections, ...parts } = restoreParts({ title, ...read }, json?.exactText);
  if (leftOut.length > 0) {
    const markdown = escapeBlock(leftOut.map((finding) => finding.markdown).join('\n\n'));
    sections.push({ heading: 'Left out of the JSON block', markdown });
  }
  warnOfWrongCounts(file, frontmatter, findings);

  const extra = { frontmatter: frontmatter.extra, json: json?.extra ?? {}, sections };
  const linkedTasks = findings.flatMap((finding) => finding.generated_task ?? []);
  const document: ReviewDocument = {
    ...frontmatter.fields,
    ...parts,
    generated_tasks: [...new Set([...frontmatter.fields.generated_tasks, ...linkedTasks])],
    metrics,
    findings,
    extra: Object.fromEntries(
      Object.entries(extra).filter(([, kept]) => Object.keys(kept).length > 0),
    ),
  };
  return { document, warnings: file.warnings };
}

/** Text copied from a chat or a terminal has no-break spaces and colour codes, which hide headings. */
function withoutPasteMarks(text: string): string {
  return stripVTControlCharacters(text).replaceAll('\u00a0', ' ');
}

function splitFrontmatter(file: SourceFile, text: string): { yaml: string; lines: Line[] } {
  const all = text.split('\n', MAX_LINES + 1);
  if (all.length > MAX_LINES) {
    throw file.error(1, `There are more lines than the limit of ${MAX_LINES}.`);
  }
  const lines = withoutWrappingFence(all);
  const open = lines.findIndex((line) => line.trim() !== '');
  if (open === -1) throw file.error(1, 'The file is empty.');
  if (lines[open]?.trim() !== '---') return { yaml: '', lines: scanLines(lines.join('\n')) };
  const close = lines.findIndex((line, index) => index > open && /^(---|\.\.\.)\s*$/.test(line));
  if (close === -1) throw file.error(open + 1, 'The frontmatter is never closed. End it with ---.');
  return {
    yaml: '\n'.repeat(open + 1) + lines.slice(open + 1, close).join('\n'),
    lines: scanLines(lines.slice(close + 1).join('\n'), close + 2),
  };
}

/** Models like to put a whole file, or its frontmatter, inside a code fence. */
function withoutWrappingFence(lines: string[]): string[] {
  const filled = lines.flatMap((line, index) =>
    line.trim() ? [{ text: line.trim(), index }] : [],
  );
  const [first, second] = filled;
  if (!first?.text.startsWith('```') || second?.text !== '---') return lines;
  const afterFrontmatter = filled[filled.findIndex((at, n) => n > 1 && at.text === '---') + 1];
  const close = [afterFrontmatter, filled.at(-1)].find((at) => /^`{3,}$/.test(at?.text ?? ''));
  return lines.map((line, index) => (index === first.index || index === close?.index ? '' : line));
}

/** A review whose findings could not be recognised must not pass as a clean one. */
function checkUnreadFindings(file: SourceFile, body: Body, { counts: [total] }: Frontmatter): void {
  if (body.findings.length > 0 || total?.text === '0') return;
  const lines = body.sections.find(({ name }) => name === 'findings')?.lines ?? [];
  const looksLikeFindings = body.sections.some((section) => countKnownFields(section.lines) > 2);
  if (Number(total?.text) > 0 || looksLikeFindings) {
    const line = lines.find(({ text }) => text.trim() !== '')?.number ?? total?.line ?? 1;
    throw file.error(line, `No finding could be read. ${HOW_TO_WRITE_FINDINGS}`);
  }
  const item = lines.find(({ text }) => LIST_ITEM_OR_ROW.test(text));
  if (!item) return;
  const cause = 'No finding could be read here, so this is kept as a note.';
  file.warn(item.number, `${cause} ${HOW_TO_WRITE_FINDINGS}`);
}

function warnOfWrongCounts(
  file: SourceFile,
  { counts }: Frontmatter,
  findings: DocumentFinding[],
): void {
  const byPriority = countByPriority(findings);
  const actual = [findings.length, ...PRIORITIES.map((priority) => byPriority[priority])];
  counts.forEach((stated, index) => {
    if (!stated || Number(stated.text) === actual[index]) return;
    const message = `${COUNT_KEYS[index]} is ${stated.text}, but the findings make it ${actual[index]}.`;
    file.warn(stated.line, message);
  });
}
