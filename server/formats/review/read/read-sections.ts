import type { ReviewMetrics } from '@/server/domain/reviews/review-metrics';
import { leadingCodeSpan } from '@/server/formats/review/escape-prose';
import type { ProseParts } from '@/server/formats/review/exact-text';
import {
  metricText,
  readMetricsTable,
  writeMetricsTable,
} from '@/server/formats/review/metrics-table';
import { textOf, type Line } from '@/server/formats/review/outline';
import { fold, type SourceFile } from '@/server/formats/source-file';
import type { Body, BodySection } from './split-body';

type Sections = Omit<ProseParts, 'title'> & { metrics: ReviewMetrics };

const NO_FINDINGS = /^(no (findings|issues)( found)?|none)\.?$/i;
const FINDINGS_NOTE = /^[-–—:\s(]*((\d+|no) (findings?|issues?)\)?\s*(\([^)]*\))?)?$/i;

/** Everything but the findings. Text that fits no field is kept as a section of its own. */
export function readSections(file: SourceFile, body: Body, jsonMetrics: ReviewMetrics): Sections {
  const linesOf = (name: BodySection['name']): Line[] =>
    body.sections.flatMap((section) => (section.name === name ? section.lines : []));
  const table = readMetrics(file, linesOf('metrics'), jsonMetrics);
  const list = readFileList(linesOf('files'));
  const notes = [
    { heading: 'Introduction', markdown: textOf(linesOf('lead')) },
    { heading: 'Notes on the metrics', markdown: textOf(table.rest) },
    { heading: 'Notes on the findings', markdown: textOf(linesOf('findings')) },
    { heading: 'Notes on the files reviewed', markdown: textOf(list.rest) },
    { heading: 'Notes on the JSON block', markdown: textOf(linesOf('json')) },
  ].filter(({ markdown }) => /[^\s*_-]/.test(markdown) && !NO_FINDINGS.test(markdown));
  const unknown = body.sections
    .filter(({ name }) => name === null)
    .map(({ heading, lines }) => ({ heading, markdown: textOf(lines) }));
  return {
    summary: textOf(linesOf('summary')),
    metrics: table.metrics,
    files: list.files,
    recommendations: textOf(linesOf('recommendations')),
    sections: [...unknown, ...notes],
  };
}

function readMetrics(
  file: SourceFile,
  lines: Line[],
  json: ReviewMetrics,
): { metrics: ReviewMetrics; rest: Line[] } {
  const written = new Set(writeMetricsTable(json).split('\n').slice(2));
  const { rows, rest } = readMetricsTable(lines.filter(({ text }) => !written.has(text)));
  const jsonKeys = new Map(Object.keys(json).map((key) => [fold(key), key]));
  const added = rows.filter(({ key, value, line }) => {
    const jsonKey = jsonKeys.get(fold(key));
    if (jsonKey === undefined) return true;
    if (metricText(key, json[jsonKey] ?? null) !== metricText(key, value)) {
      file.warn(line, `The table and the JSON differ in ${jsonKey}. The JSON block wins.`);
    }
    return false;
  });
  const fromTable = Object.fromEntries(added.map(({ key, value }) => [key, value]));
  return { metrics: { ...fromTable, ...json }, rest };
}

/** `rest` has the lines that say more than a path and its count of findings. */
function readFileList(lines: Line[]): { files: string[]; rest: Line[] } {
  const files: string[] = [];
  const rest = lines.filter(({ role, text }) => {
    const [bullet] = (role === 'text' && /^\s*(?:[-*+•]|\d+[.)]|\|(?= *`)) */.exec(text)) || [];
    const item = bullet === undefined ? '' : text.slice(bullet.length).trim();
    const [word = ''] = /^[^\s:]*[./][^\s:]+|^[\w-]+(?=$| [-–—] )/.exec(item) ?? [];
    const entry = leadingCodeSpan(item) ?? { code: word, rest: item.slice(word.length) };
    if (!/[^-]/.test(entry.code) && !item.startsWith('`')) return true;
    files.push(entry.code);
    return !FINDINGS_NOTE.test(entry.rest.slice(0, 200).replace(/(?<=\d),/g, ''));
  });
  return { files, rest };
}
