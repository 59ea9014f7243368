import { fromMarkdown, type Options } from 'mdast-util-from-markdown';
import { inBatches } from '@/server/domain/collections';

/** One line of a markdown file. Nothing inside a code fence is structure. */
export interface Line {
  number: number;
  text: string;
  role: 'text' | 'fence-open' | 'code' | 'fence-close';
  heading?: Heading;
  /** What follows the marks that open a fence, such as `json`. */
  info?: string;
}

export interface Heading {
  depth: number;
  /** As written, with its emphasis and escapes. */
  text: string;
}

const INLINE_SYNTAX = [
  'attention',
  'autolink',
  'characterEscape',
  'characterReference',
  'codeText',
  'htmlText',
  'labelEnd',
  'labelStartImage',
  'labelStartLink',
];
const BLOCKS_ONLY: Options = { extensions: [{ disable: { null: INLINE_SYNTAX } }] };

/** The parser takes kilobytes for each line, and a review may have 300,000. */
const PARSED_AT_ONCE = 500;

const MAY_BE_STRUCTURE = /^(?: {0,3}#|\s*(?:```|~~~))/;

/**
 * The parser is shown only the lines that may be a heading or a fence, the fences unindented.
 * So a stray HTML tag, a list or a badly indented fence cannot hide a finding, as in CommonMark
 * each could, and prose costs no time.
 */
function skeletonOf(lines: Line[]): string {
  const shown = lines.map(({ text }) => (/^ *#/.test(text) ? text : text.trim()));
  // A fence that is never closed gives itself away by taking in the last line.
  return [...shown, 'end'].join('\n').replaceAll('\r', '\ufffd');
}

/** Notes what each line is. Returns the line that opens a fence which these lines do not close. */
function markStructure(lines: Line[]): Line | undefined {
  for (const node of fromMarkdown(skeletonOf(lines), BLOCKS_ONLY).children) {
    const first = node.position && lines[node.position.start.line - 1];
    const last = node.position && lines[node.position.end.line - 1];
    if (first && node.type === 'heading') {
      first.heading = { depth: node.depth, text: first.text.trimStart().slice(node.depth).trim() };
    } else if (first && node.type === 'code') {
      first.role = 'fence-open';
      first.info = [node.lang, node.meta].join(' ').trim();
      if (!last) return first;
      last.role = 'fence-close';
    }
  }
  return undefined;
}

/** The lines of `text`, the first of which has the number `firstNumber`. */
export function scanLines(text: string, firstNumber = 1): Line[] {
  const lines = text
    .split('\n')
    .map((line, index): Line => ({ number: firstNumber + index, text: line, role: 'text' }));
  const candidates = lines.filter((line) => MAY_BE_STRUCTURE.test(line.text));
  let open: Line | undefined;
  for (const batch of inBatches(candidates, PARSED_AT_ONCE)) {
    open = markStructure(open ? [open, ...batch] : batch);
  }
  let isCode = false;
  for (const line of lines) {
    if (line.role !== 'text') isCode = line.role === 'fence-open';
    else if (isCode) line.role = 'code';
  }
  return lines;
}

export function textOf(lines: Line[]): string {
  return lines
    .map((line) => line.text)
    .join('\n')
    .trim();
}

/** Cuts before each line that `starts` accepts. The first piece is what precedes them all. */
export function splitBefore(lines: Line[], starts: (line: Line) => boolean): Line[][] {
  const pieces: Line[][] = [[]];
  for (const line of lines) {
    if (starts(line)) pieces.push([]);
    pieces.at(-1)?.push(line);
  }
  return pieces;
}

/** Each code fence's lines, with its opening line and, if it has one, its closing line. */
export function fencesIn(lines: Line[]): Line[][] {
  const fenced = lines.filter((line) => line.role !== 'text');
  return splitBefore(fenced, (line) => line.role === 'fence-open').slice(1);
}
