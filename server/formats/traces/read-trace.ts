import type { Span, Trace, TraceState } from '@/server/domain/reviews/trace';
import { fieldsOf, type Fields } from '@/server/formats/loose-json';
import { attributesOf } from './attributes';
import { amountOf, field, MalformedTrace, textOf } from './json-values';
import { readSpans } from './read-spans';
import { costIn, tokensIn } from './usage';

const STATES: Record<string, TraceState> = { OK: 'ok', ERROR: 'error', IN_PROGRESS: 'unfinished' };

function recordedState(info: Fields): TraceState | undefined {
  const state = field(info, 'state', 'status');
  // A data frame may write an enumeration as its members, or as `TraceState.OK`.
  const name = textOf(state) ?? textOf(field(fieldsOf(state), 'name', 'value'));
  if (name === null || name.endsWith('UNSPECIFIED')) return undefined;
  const known = STATES[name.replace(/^\w+\./, '').toUpperCase()];
  if (known) return known;
  throw new MalformedTrace('a trace has a state other than OK, ERROR or IN_PROGRESS');
}

function stateOfRoot(root: Span | undefined): TraceState {
  if (!root) return 'unfinished';
  return root.error ? 'error' : 'ok';
}

function recordedStart(info: Fields): number | null {
  const time = field(info, 'request_time', 'timestamp_ms');
  return amountOf(time) ?? amountOf(Date.parse(textOf(time) ?? ''));
}

function recordedDuration(info: Fields): number | null {
  const value = field(info, 'execution_duration_ms', 'execution_time_ms', 'execution_duration');
  if (value === undefined) return null;
  const seconds = /^(\d+(?:\.\d+)?)s$/.exec(textOf(value) ?? '')?.[1];
  const duration = seconds ? Math.round(Number(seconds) * 1e6) / 1000 : amountOf(value);
  if (duration !== null) return duration;
  throw new MalformedTrace('a trace has a duration that is neither milliseconds nor like "0.2s"');
}

/** One trace of schema 2 or 3, from its summary, its spans or both. */
export function readTrace(info: Fields, rawSpans: unknown): Trace {
  const { spans, traceId, startedAt } = readSpans(rawSpans);
  const id = textOf(field(info, 'trace_id', 'request_id')) ?? traceId;
  if (id === null) throw new MalformedTrace('a trace has no trace_id');
  const root = spans.find((span) => span.parentId === null);
  const metadata = attributesOf(field(info, 'trace_metadata', 'request_metadata'));
  return {
    id,
    name: root?.name ?? textOf(attributesOf(info.tags)('mlflow.traceName')) ?? 'unnamed',
    state: recordedState(info) ?? stateOfRoot(root),
    startedAt: recordedStart(info) ?? startedAt ?? 0,
    durationMs: recordedDuration(info) ?? root?.durationMs ?? 0,
    tokens: tokensIn(metadata('mlflow.trace.tokenUsage')),
    costUsd: costIn(metadata('mlflow.trace.cost')),
    spans,
  };
}
