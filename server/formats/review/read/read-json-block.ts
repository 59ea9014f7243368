import { parseTree, printParseErrorCode, visit, type JSONVisitor, type Node } from 'jsonc-parser';
import type { Json } from '@/server/domain/reviews/review-metrics';
import { MAX_NESTING } from '@/server/formats/read-yaml';
import { fieldNameOf } from '@/server/formats/review/field-names';
import type { Line } from '@/server/formats/review/outline';
import { fold, type SourceFile } from '@/server/formats/source-file';
import { numberedId, textIn, type RawFinding } from './raw-finding';
import { hasFurtherRanges, readFindingId, readLocation } from './read-values';

type JsonObject = Record<string, Json>;

export interface JsonBlock {
  findings: RawFinding[];
  metrics: JsonObject;
  exactText: Json | undefined;
  extra: JsonObject;
}

const FORGIVING = { allowTrailingComma: true };

export function readJsonBlock(file: SourceFile, lines: Line[]): JsonBlock {
  const firstLine = lines[0]?.number ?? 1;
  const text = lines.map((line) => line.text).join('\n');
  const starts = findingStarts(file, text, firstLine);
  const block = valueOf(parseTree(text, [], FORGIVING), text);
  const entries = Object.entries(isObject(block) ? block : {});
  const take = (name: string): Json | undefined => {
    const index = entries.findIndex(([key]) => fold(key) === fold(name));
    return index === -1 ? undefined : entries.splice(index, 1)[0]?.[1];
  };
  const findings = take('findings');
  const metrics = take('metrics') ?? {};
  const exactText = take('exact_text');
  if (!Array.isArray(findings) || !findings.every(isObject)) {
    throw file.error(firstLine, 'In the JSON block, "findings" must be a list of objects.');
  }
  if (!isObject(metrics)) {
    throw file.error(firstLine, 'In the JSON block, "metrics" must be an object.');
  }
  const raw = findings.map((finding, index) =>
    toRawFinding(finding, index, starts[index] ?? firstLine),
  );
  return { findings: raw, metrics, exactText, extra: Object.fromEntries(entries) };
}

function isObject(value: Json): value is JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** The line on which each finding opens. Refuses bad syntax and deep nesting on the way. */
function findingStarts(file: SourceFile, text: string, firstLine: number): number[] {
  const starts: number[] = [];
  const open: JSONVisitor['onObjectBegin'] = (_offset, _length, line, _column, pathOf) => {
    const path = pathOf();
    if (path.length === 2 && fold(String(path[0])) === 'findings') starts.push(firstLine + line);
    if (path.length < MAX_NESTING) return;
    const message = `The JSON is nested deeper than the limit of ${MAX_NESTING} levels.`;
    throw file.error(firstLine + line, message);
  };
  const onError: JSONVisitor['onError'] = (code, _offset, _length, line, column) => {
    const cause = printParseErrorCode(code)
      .replace(/\B[A-Z]/g, ' $&')
      .toLowerCase();
    throw file.error(
      firstLine + line,
      `The JSON block is not valid: ${cause} at column ${column + 1}.`,
    );
  };
  visit(text, { onObjectBegin: open, onArrayBegin: open, onError }, FORGIVING);
  return starts;
}

function valueOf(node: Node | undefined, text: string): Json {
  const children = node?.children ?? [];
  if (node?.type === 'array') return children.map((child) => valueOf(child, text));
  if (node?.type !== 'object') return node?.value ?? null;
  return Object.fromEntries(children.map((property) => entryOf(property, text)));
}

/** Keeps a confidence of 1.0, which is certainty, apart from one of 1, which may be 1%. */
function entryOf({ children: [key, value] = [] }: Node, text: string): [string, Json] {
  const name = String(key?.value);
  const isCertain =
    value?.value === 1 &&
    name.toLowerCase() === 'confidence' &&
    text.startsWith('1.0', value.offset);
  return [name, isCertain ? '1.0' : valueOf(value, text)];
}

function toRawFinding(finding: JsonObject, index: number, line: number): RawFinding {
  const fields: RawFinding['fields'] = {};
  const extra: [string, Json][] = [];
  for (const [key, value] of Object.entries(finding)) {
    const name = fieldNameOf(key);
    const isSecondName = name && name !== key && (name in finding || name in fields);
    const isMisfit = name === 'file' && (fold(key) === 'code' || Array.isArray(value));
    if (!name || isSecondName || isMisfit) extra.push([key, value]);
    else fields[name] = { value, line };
  }
  const place = textIn(fields.file?.value);
  const location = readLocation(place);
  if (!fields.lines && location.lines) {
    fields.file = { value: location.file, line };
    fields.lines = { value: location.lines, line };
    if (hasFurtherRanges(place)) extra.push(['all_locations', place]);
  }
  const lines = fields.lines?.value ?? null;
  if (Array.isArray(lines) ? lines.length > 2 : hasFurtherRanges(textIn(lines))) {
    extra.push(['all_lines', lines]);
  }
  const givenId = textIn(fields.id?.value);
  const id = readFindingId(givenId);
  if (givenId && !id) extra.push(['original_id', givenId]);
  return { id: id ?? numberedId(index), line, fields, extra: Object.fromEntries(extra) };
}
