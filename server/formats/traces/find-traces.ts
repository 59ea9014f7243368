import type { Trace } from '@/server/domain/reviews/trace';
import { fieldsOf, isFields, type Fields } from '@/server/formats/loose-json';
import { rowsOfDataFrame } from './data-frame';
import { field, MalformedTrace, textOf } from './json-values';
import { readTrace } from './read-trace';
import { unwrapJson } from './split-json';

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
