import { leadingCodeSpan } from '@/server/formats/review/escape-prose';
import {
  fieldNameOf,
  keyOf,
  labelledLine,
  type FieldName,
} from '@/server/formats/review/field-names';
import { splitBefore, textOf, type Line } from '@/server/formats/review/outline';
import { fold, type SourceFile } from '@/server/formats/source-file';
import { numberedId, textIn, type RawFinding } from './raw-finding';
import { readFindingId, readPriority, hasFurtherRanges, readLocation } from './read-values';

export interface FindingHeading {
  id: string | null;
  title: string;
  priority?: string;
  confidence?: string;
}

const ID = /^[^\p{L}\d]{0,6}(?:finding )?([\w.-]{1,64}(?=: )|F[-–‑_]?\d+|\d+(?=[.)] ))/iu;
const TRAILING_BRACKET = /[([]([^()[\]]{1,80})[)\]]$/;
const LEADING_BRACKET = /^[([]([^()[\]]{1,80})[)\]]/;
const INNER_BRACKET = / ?[([]([^()[\]]{0,40}confidence[^()[\]]{0,40})[)\]]/i;
const CONFIDENCE = /^confidence\b[:= ]*(.*)$|^(.*) confidence$|^([\d.,]+ ?%|0?\.\d+)$/i;

/** `F-001: Title (P0, Confidence: 92%)`, or the same facts in other brackets. */
function readFindingHeading(text: string): FindingHeading {
  const plain = text.startsWith('**') ? text.replaceAll('**', '') : text;
  const [prefix = '', written = ''] = ID.exec(plain) ?? [];
  const id = readFindingId(written);
  const title = id ? plain.slice(prefix.length).replace(/^\]? ?[-–—:.)]?\s*/, '') : plain;
  let heading: FindingHeading = { id, title };
  for (const bracket of [TRAILING_BRACKET, TRAILING_BRACKET, LEADING_BRACKET, INNER_BRACKET]) {
    if (heading.priority && heading.confidence) break;
    const facts = factsIn(bracket.exec(heading.title)?.[1] ?? '');
    if (facts) heading = { ...facts, ...heading, title: heading.title.replace(bracket, '').trim() };
  }
  return heading;
}

function factsIn(bracket: string): Pick<FindingHeading, 'priority' | 'confidence'> | null {
  const parts = bracket.split(/,(?!\d)|(?<=P\d),|[;|]| [-–—/] /i).map((part) => part.trim());
  const match = parts.map((part) => CONFIDENCE.exec(part)).find((found) => found !== null);
  const confidence = match?.[1] ?? match?.[2] ?? match?.[3];
  const priority = parts.filter((part) => !CONFIDENCE.test(part)).join(' ');
  if (!confidence && (!readPriority(priority) || /^\d$/.test(priority))) return null;
  return { ...(priority && { priority }), ...(confidence && { confidence }) };
}

export interface ProseFinding extends RawFinding {
  markdown: string;
}

interface Field {
  label: string;
  text: string;
  line: number;
}

const BLOCK_FIELDS: FieldName[] = ['description', 'suggestion'];

/** `lines` run from the finding's heading to its end. */
export function readProseFinding(file: SourceFile, lines: Line[], index: number): ProseFinding {
  const [first, ...body] = lines;
  const line = first?.number ?? 1;
  const { id, ...stated } = readFindingHeading(first?.heading?.text ?? '');
  const finding: ProseFinding = {
    id: id ?? numberedId(index),
    line,
    fields: Object.fromEntries(
      Object.entries(stated).map(([name, value]) => [name, { value, line }]),
    ),
    extra: {},
    markdown: textOf(lines),
  };
  const { lead, fields } = splitFields(body);
  warnOfRepeatedField(file, finding, fields);
  addToDescription(finding, lead);
  // **Code** is the place only when there is no **File**.
  const isCode = (field: Field): number => Number(fold(field.label) === 'code');
  for (const field of fields.sort((a, b) => isCode(a) - isCode(b))) addField(finding, field);
  return finding;
}

export function countKnownFields(lines: Line[]): number {
  return splitFields(lines).fields.filter(({ label }) => fieldNameOf(label)).length;
}

/** The usual cause is a second finding whose heading is not one, which must not go unnoticed. */
function warnOfRepeatedField(file: SourceFile, { id }: RawFinding, fields: Field[]): void {
  const seen = new Set<string>();
  for (const { label, line } of fields.filter((field) => fieldNameOf(field.label))) {
    if (seen.has(fold(label))) {
      file.warn(
        line,
        `${id} has a second ${label}. If another finding starts here, give it a ### heading.`,
      );
      return;
    }
    seen.add(fold(label));
  }
}

function splitFields(lines: Line[]): { lead: string; fields: Field[] } {
  const labels = new Map(
    lines.map((line) => [line, line.role === 'text' ? labelledLine(line.text) : null]),
  );
  const usesBold = [...labels.values()].some((at) => at?.style === 'bold' && fieldNameOf(at.label));
  const [lead = [], ...pieces] = splitBefore(lines, (line) => {
    const at = labels.get(line);
    if (!at || (usesBold && at.style === 'plain')) return false;
    // An item such as "- **Retry**: twice" belongs to the text above it.
    return fieldNameOf(at.label) !== undefined || /^(\*\*|__)/.test(line.text);
  });
  const fields = pieces.flatMap(([first, ...rest]) => {
    const at = first && labels.get(first);
    if (!at) return [];
    const text = textOf([{ ...first, text: at.rest }, ...rest]);
    return [{ label: at.label, text, line: first.number }];
  });
  return { lead: textOf(lead), fields };
}

function addField(finding: RawFinding, { label, text, line }: Field): void {
  const name = fieldNameOf(label);
  const [value = '', ...more] = text.split('\n');
  const isSnippet = fold(label) === 'code' && !/^`?[\w@./\\-]+\.\w+(?:[:#`]|$)/.test(value);
  if (name === 'description') addToDescription(finding, text);
  else if (!name || isSnippet) keep(finding, keyOf(label), text);
  else if (name in finding.fields) keep(finding, `other_${keyOf(label)}`, text);
  else if (BLOCK_FIELDS.includes(name)) finding.fields[name] = { value: text, line };
  else if (name === 'traces') finding.fields.traces = { value: traceIds(text), line };
  else {
    if (name === 'file') addLocation(finding, value, line);
    else finding.fields[name] = { value: value.replace(/^[`*\s]+|`|\*\*$/g, ''), line };
    if (name === 'lines' && hasFurtherRanges(value)) keep(finding, 'all_lines', value);
    addToDescription(finding, more.join('\n').trim());
  }
}

function addLocation(finding: RawFinding, text: string, line: number): void {
  const bare = text.replace(/^[-*] /, '').replace(/^\[(.{1,500})\]\(\S*\)$/, '$1');
  const span = leadingCodeSpan(bare);
  const place = span?.code ?? bare;
  // The lines may follow the code span: `a.ts` (lines 3-4).
  const whole = readLocation(place + (span?.rest ?? ''));
  const hasLinesOutside = whole.file === place;
  const { file, lines } = hasLinesOutside ? whole : readLocation(place);
  if (/^(n\/a|none|-|—)?$/i.test(file)) return;
  finding.fields.file = { value: file, line };
  if (lines) finding.fields.lines = { value: lines, line };
  const hasRemark = Boolean(span?.rest) && !hasLinesOutside;
  if (hasRemark || hasFurtherRanges(place)) keep(finding, 'all_locations', text);
}

function traceIds(text: string): string[] {
  const spans = [...text.matchAll(/`([^`\n]+)`/g)].map(([, id = '']) => id);
  const ids = spans.length > 0 ? spans : text.split(/[,\n]/);
  return ids.map((id) => id.replace(/^\s*[-*] /, '').trim()).filter((id) => id !== '');
}

function addToDescription({ fields, line }: RawFinding, text: string): void {
  if (text === '') return;
  const before = textIn(fields.description?.value);
  fields.description = { value: before ? `${before}\n\n${text}` : text, line };
}

function keep({ extra }: RawFinding, key: string, text: string): void {
  extra[key] = Object.hasOwn(extra, key) ? `${textIn(extra[key])}\n\n${text}` : text;
}
