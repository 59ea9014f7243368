import type { LineRange } from '@/server/domain/findings/finding';
import { PRIORITIES, SEVERITIES } from '@/server/domain/findings/priority';
import type { DocumentFinding } from '@/server/domain/reviews/review-document';
import type { Json } from '@/server/domain/reviews/review-metrics';
import type { FieldName } from '@/server/formats/review/field-names';
import { quote, type SourceFile } from '@/server/formats/source-file';
import { readConfidence, readLines, readPriority, readTaskId } from './read-values';

/** A finding as the prose or the JSON block spells it, before its values are checked. */
export interface RawFinding {
  id: string;
  line: number;
  fields: Partial<Record<FieldName, { value: Json; line: number }>>;
  extra: Record<string, Json>;
}

export function numberedId(index: number): string {
  return `F-${String(index + 1).padStart(3, '0')}`;
}

export function textIn(value: Json | undefined): string {
  if (value === undefined || value === null) return '';
  if (Array.isArray(value)) return value.map(textIn).join('\n');
  return typeof value === 'object' ? JSON.stringify(value) : String(value);
}

export function checkFinding(file: SourceFile, raw: RawFinding): DocumentFinding {
  const text = (name: FieldName): string => textIn(raw.fields[name]?.value);
  const refuse = (name: FieldName, expected: string): never => {
    const problem = text(name) === '' ? `no ${name}` : `the ${name} ${quote(text(name))}`;
    throw file.error(raw.fields[name]?.line ?? raw.line, `${raw.id} has ${problem}. ${expected}`);
  };
  const priorities = [...PRIORITIES, ...SEVERITIES].join(', ');
  const lines = raw.fields.lines?.value ?? null;
  return {
    id: raw.id,
    priority: readPriority(text('priority')) ?? refuse('priority', `Give one of ${priorities}.`),
    confidence:
      readConfidence(text('confidence')) ?? refuse('confidence', 'Give one from 0% to 100%.'),
    category: text('category') || 'uncategorized',
    file: text('file') || null,
    lines: isNoRange(lines)
      ? null
      : (rangeIn(lines) ?? refuse('lines', 'Give a first and a last line, counted from 1.')),
    title: text('title'),
    description: text('description'),
    suggestion: text('suggestion'),
    generated_task: readTaskId(text('generated_task')),
    traces: [raw.fields.traces?.value ?? []].flat().map(textIn),
    extra: raw.extra,
  };
}

function isNoRange(value: Json): boolean {
  return /^([0\s]*|n\/a|none)$/i.test(textIn(value));
}

function rangeIn(value: Json): LineRange | null {
  const isObject = typeof value === 'object' && value !== null && !Array.isArray(value);
  const parts = isObject ? [value.start ?? null, value.end ?? value.start ?? null] : [value].flat();
  const ranges = parts.map((part) => readLines(textIn(part)));
  if (ranges.includes(null)) return null;
  const [first, last] = [ranges[0]?.[0], ranges.at(-1)?.[1]];
  return first && last && first <= last ? [first, last] : null;
}
