import type { Json, ReviewMetrics } from '@/server/domain/reviews/review-metrics';
import { fold } from '@/server/formats/source-file';
import { sortKeys } from '@/server/formats/stable-json';
import { escapeLine } from './escape-prose';
import { keyOf, labelOf } from './field-names';
import type { Line } from './outline';

interface KnownMetric {
  key: string;
  label: string;
  write: (value: number) => string;
  read: (text: string) => number;
}

const KNOWN: KnownMetric[] = [
  { key: 'files_reviewed', label: 'Files Reviewed', write: String, read: Number },
  {
    key: 'review_duration_seconds',
    label: 'Review Duration',
    write: (seconds) => `${seconds}s`,
    read: readSeconds,
  },
  {
    key: 'coverage_delta_percent',
    label: 'Coverage Delta',
    write: (delta) => `${delta > 0 ? '+' : ''}${delta}%`,
    read: (text) => Number(text.replace('−', '-').replace(/ ?%$/, '')),
  },
];

export interface MetricRow {
  key: string;
  value: Json;
  line: number;
}

/** The format's own metrics first, then the others by name. */
export function orderMetrics(metrics: ReviewMetrics): ReviewMetrics {
  const rank = (key: string): number => KNOWN.findIndex((known) => known.key === key) + 1 || 99;
  return Object.fromEntries(
    Object.entries(sortKeys(metrics)).sort(([a], [b]) => rank(a) - rank(b)),
  );
}

export function writeMetricsTable(metrics: ReviewMetrics): string {
  const rows = Object.entries(orderMetrics(metrics)).map(([key, value]) => {
    const label = KNOWN.find((known) => known.key === key)?.label ?? labelOf(key);
    return `| ${cell(label)} | ${cell(metricText(key, value))} |`;
  });
  return ['| Metric | Value |', '|--------|-------|', ...rows].join('\n');
}

export function metricText(key: string, value: Json): string {
  if (typeof value === 'string') return value;
  const known = KNOWN.find((candidate) => candidate.key === key);
  return known && typeof value === 'number' ? known.write(value) : JSON.stringify(value);
}

/** The rows of two-column tables, and the lines that are anything else. */
export function readMetricsTable(lines: Line[]): { rows: MetricRow[]; rest: Line[] } {
  const rows: MetricRow[] = [];
  const rest: Line[] = [];
  const isDivider = (line?: Line): boolean => /^[\s|:]*-[-\s|:]*$/.test(line?.text ?? '');
  lines.forEach((line, index) => {
    const [label, text, ...more] = cellsOf(line);
    if (!label || text === undefined || more.length > 0) rest.push(line);
    else if (!isDivider(line) && !isDivider(lines[index + 1])) {
      rows.push({ ...readMetric(label, text), line: line.number });
    }
  });
  return { rows, rest };
}

function cell(text: string): string {
  return escapeLine(text).replaceAll('|', '\\|');
}

function cellsOf({ role, text }: Line): string[] {
  if (role !== 'text') return [];
  const inner = text.trim().replace(/^\||(?<!\\)\|$/g, '');
  return inner.split(/(?<!\\)\|/).map((part) => part.replaceAll('\\|', '|').trim());
}

function readMetric(boldOrPlain: string, text: string): Omit<MetricRow, 'line'> {
  const label = boldOrPlain.replaceAll('**', '');
  const known = KNOWN.find((metric) => [metric.label, metric.key].map(fold).includes(fold(label)));
  const value = known && text !== '' ? known.read(text) : NaN;
  if (known && Number.isFinite(value)) return { key: known.key, value };
  if (known) return { key: `${keyOf(label)}_text`, value: text };
  return { key: keyOf(label), value: String(Number(text)) === text ? Number(text) : text };
}

/** `38s`, `38 seconds`, `2m 5s` or `38`. */
function readSeconds(text: string): number {
  const match = /^(?:([\d.]+) ?m(?:in(?:ute)?s?)? ?)?(?:([\d.]+) ?(?:s|sec(?:ond)?s?)?)?$/i.exec(
    text,
  );
  return match ? Number(match[1] ?? 0) * 60 + Number(match[2] ?? 0) : NaN;
}
