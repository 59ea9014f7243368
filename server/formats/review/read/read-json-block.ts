import { messageOf } from '@/server/domain/errors';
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

const STRING_OR_COMMENT = /"[^"\\\n]*(?:\\.[^"\\\n]*)*"?|\/\/.*/.source;
const TOKENS = new RegExp(`${STRING_OR_COMMENT}|[[\\]{}\\n]`, 'g');

export function readJsonBlock(file: SourceFile, lines: Line[]): JsonBlock {
  const firstLine = lines[0]?.number ?? 1;
  const text = tidy(lines.map((line) => line.text).join('\n'));
  const starts = findingStarts(file, text, firstLine);
  const block = parse(file, text, firstLine);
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

/** Drops comments and trailing commas, and keeps a confidence of 1.0 apart from one of 1. */
function tidy(text: string): string {
  const dropOutsideStrings = (source: string, pattern: string): string =>
    source.replace(new RegExp(pattern, 'g'), (token) => (token.startsWith('"') ? token : ''));
  const withoutComments = dropOutsideStrings(text, STRING_OR_COMMENT);
  return dropOutsideStrings(withoutComments, `${STRING_OR_COMMENT}|,(?=\\s*[}\\]])`).replace(
    /("confidence" ?: *)1\.0+\b/gi,
    '$1"1.0"',
  );
}

/** The line on which each finding opens. Refuses deep nesting on the way. */
function findingStarts(file: SourceFile, text: string, firstLine: number): number[] {
  const starts: number[] = [];
  let [line, depth, key] = [firstLine, 0, ''];
  for (const [token] of text.matchAll(TOKENS)) {
    if (token === '{' && depth === 2 && key === '"findings"') starts.push(line);
    if (token === '\n') line += 1;
    else if (token === '{' || token === '[') depth += 1;
    else if (token === '}' || token === ']') depth -= 1;
    else if (depth === 1) key = token.toLowerCase();
    if (depth > MAX_NESTING) {
      throw file.error(line, `The JSON is nested deeper than the limit of ${MAX_NESTING} levels.`);
    }
  }
  return starts;
}

function parse(file: SourceFile, text: string, firstLine: number): Json {
  try {
    return JSON.parse(text) as Json;
  } catch (error) {
    const [cause = '', position = '0'] = messageOf(error).split(/(?: in JSON)? at position /);
    const line = firstLine + text.slice(0, parseInt(position, 10)).split('\n').length - 1;
    throw file.error(line, `The JSON block is not valid: ${cause.replace(/\s+/g, ' ')}.`);
  }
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
