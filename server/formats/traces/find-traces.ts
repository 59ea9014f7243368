import type { Trace } from '@/server/domain/reviews/trace';
import { isFields, listOf, fieldsOf, type Fields } from '@/server/formats/loose-json';
import { textOf, field, MalformedTrace } from './json-values';
import { readTrace } from './read-trace';
import { unwrapJson } from './split-json';

const KEY_COLUMNS = ['trace_id', 'request_id', 'trace'];

function fromSplit(columns: unknown[], rows: unknown[]): Fields[] {
  return rows.map((row) => {
    const cells = listOf(row).map((cell, index) => [textOf(columns[index]), cell]);
    return Object.fromEntries(cells) as Fields;
  });
}

/** A column is a list of cells, or a map of them by row label. */
function cellsOf(column: unknown): Fields | null {
  if (Array.isArray(column)) return Object.fromEntries(column.entries());
  return isFields(column) ? column : null;
}

function fromColumns(frame: Fields): Fields[] | null {
  const key = KEY_COLUMNS.find((name) => cellsOf(frame[name]));
  if (!key) return null;
  const columns = Object.entries(frame).map(([name, cells]) => ({ name, cells: cellsOf(cells) }));
  return Object.keys(cellsOf(frame[key]) ?? {}).map((label) =>
    Object.fromEntries(columns.map(({ name, cells }) => [name, cells?.[label]])),
  );
}

function isRow(value: unknown): boolean {
  return isFields(value) && [...KEY_COLUMNS, 'info'].some((name) => name in value);
}

/** The rows of a pandas data frame in the `split`, `table`, `columns` or `index` orient. */
function rowsOfDataFrame(frame: Fields): unknown[] | null {
  const { columns, data } = frame;
  if (Array.isArray(data)) return Array.isArray(columns) ? fromSplit(columns, data) : data;
  const values = Object.values(frame);
  return fromColumns(frame) ?? (values.every(isRow) ? values : null);
}

const SUMMARY_FIELDS = ['state', 'status', 'spans'];

/** The `{info, data}` of `Trace.to_json()`, or the `{trace_info, spans}` of the REST API. */
function wholeTrace(value: unknown): Trace | null {
  const fields = fieldsOf(value);
  const info = field(fields, 'info', 'trace_info');
  if (!isFields(info) || !textOf(field(info, 'trace_id', 'request_id'))) return null;
  return readTrace(info, fields.spans ?? fieldsOf(fields.data).spans);
}

function isSpan(value: unknown): boolean {
  const fields = fieldsOf(value);
  return (field(fields, 'span_id') ?? field(fieldsOf(fields.context), 'span_id')) !== undefined;
}

/** A search result, a data frame's row, or an artifact, which has only spans. */
function flatTrace(fields: Fields): Trace | null {
  if (isSpan(fields)) return null;
  const isSummary =
    textOf(field(fields, 'trace_id', 'request_id')) !== null &&
    SUMMARY_FIELDS.some((name) => name in fields);
  const isArtifact = Array.isArray(fields.spans) && fields.spans.some(isSpan);
  return isSummary || isArtifact ? readTrace(fields, fields.spans) : null;
}

/** The `values` orient drops the column names, but one cell holds the whole trace. */
function tracesInItem(item: unknown): Trace[] {
  if (!Array.isArray(item) || typeof item[0] !== 'string') return findTraces(item);
  const traces = item.flatMap((cell) => wholeTrace(unwrapJson(cell)) ?? []);
  return traces.length > 0 ? traces : findTraces(item);
}

/** The traces in a JSON value, whichever of MLflow's exports or answers it is. */
export function findTraces(json: unknown): Trace[] {
  const value = unwrapJson(json);
  if (Array.isArray(value)) return value.flatMap(tracesInItem);
  if (isFields(value)) {
    const trace = wholeTrace(value) ?? wholeTrace(unwrapJson(value.trace)) ?? flatTrace(value);
    if (trace) return [trace];
    const rows = Array.isArray(value.traces) ? value.traces : rowsOfDataFrame(value);
    if (rows) return rows.flatMap(tracesInItem);
  }
  throw new MalformedTrace('it holds something other than MLflow traces');
}
