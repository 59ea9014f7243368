import {
  isModelType,
  type CodeFrame,
  type Span,
  type SpanError,
} from '@/server/domain/reviews/trace';
import { fieldsOf, isFields, listOf, type Fields } from '@/server/formats/loose-json';
import { sha256 } from '@/server/platform/hash';
import { attributesOf } from './attributes';
import { field, MalformedTrace, textOf } from './json-values';
import { unwrapJson } from './split-json';
import { costIn, tokensIn } from './usage';

const PYTHON_FRAME = /^[ |]*File "([^"]+)", line (\d+)/;
const NODE_FRAME = /^\s+at (?:[^(]*\(|async )?(?:file:\/\/)?([^()]+):(\d+):\d+\)?$/;
const LONGEST_FRAME = 1000;

/** The frames of a Python or Node stack trace, innermost first. */
function stackFrames(stackTrace: string): CodeFrame[] {
  const lines = stackTrace.split(/\r?\n/).map((line) => line.slice(0, LONGEST_FRAME));
  const python: CodeFrame[] = [];
  const node: CodeFrame[] = [];
  for (const [index, text] of lines.entries()) {
    const [, path, line] = PYTHON_FRAME.exec(text) ?? NODE_FRAME.exec(text) ?? [];
    if (!path) continue;
    const frame = { path: path.replaceAll('\\', '/'), line: Number(line) };
    if (PYTHON_FRAME.test(text)) {
      const code = /^(?:\s*\|)? {4,}(\S.*)/.exec(lines[index + 1] ?? '')?.[1];
      python.push({ ...frame, code: code?.trim() ?? null });
    } else {
      node.push({ ...frame, code: null });
    }
  }
  return [...python.reverse(), ...node];
}

const OTLP_ERROR = '2';

/** Nanoseconds since the epoch do not fit a number. */
function nanosecondsOf(value: unknown): bigint | null {
  if (typeof value === 'number' && value > 0) return BigInt(Math.round(value));
  return typeof value === 'string' && /^[1-9]\d{0,24}$/.test(value) ? BigInt(value) : null;
}

function toMs(nanoseconds: bigint): number {
  return Number(nanoseconds / 1000n) / 1000;
}

function errorOf(span: Fields): SpanError | null {
  const status = fieldsOf(span.status);
  const code = textOf(field(status, 'code', 'status_code') ?? field(span, 'status_code', 'status'));
  if (code !== OTLP_ERROR && !code?.toUpperCase().endsWith('ERROR')) return null;

  const events = listOf(span.events).map((event) => attributesOf(fieldsOf(event).attributes));
  const exception = events.findLast(
    (event) => event('exception.type') ?? event('exception.message'),
  );
  const said = textOf(field(status, 'message', 'description') ?? field(span, 'status_message'));
  const [, type, rest] = /^([\w.]*(?:Error|Exception)): (.*)/s.exec(said ?? '') ?? [];
  return {
    type: textOf(exception?.('exception.type')) ?? type ?? null,
    message: textOf(exception?.('exception.message')) ?? rest ?? said ?? '',
    frames: stackFrames(textOf(exception?.('exception.stacktrace')) ?? ''),
  };
}

function withSortedKeys(_key: string, value: unknown): unknown {
  if (!isFields(value)) return value;
  return Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)));
}

function hashOf(value: unknown): string | null {
  const json = JSON.stringify(value ?? null, withSortedKeys);
  return ['null', '{}', '[]', '""'].includes(json) ? null : sha256(json).slice(0, 16);
}

function startOf(span: Fields): bigint {
  const start = nanosecondsOf(field(span, 'start_time_unix_nano', 'start_time_ns', 'start_time'));
  if (start !== null) return start;
  throw new MalformedTrace('a span has no start time in nanoseconds');
}

function readSpan(span: Fields, origin: bigint): Span {
  const id = textOf(field(span, 'span_id') ?? field(fieldsOf(span.context), 'span_id'));
  if (id === null) throw new MalformedTrace('a span has no span_id');
  const attribute = attributesOf(span.attributes);
  const type = textOf(attribute('mlflow.spanType') ?? field(span, 'span_type')) ?? 'UNKNOWN';
  const inputs = attribute('mlflow.spanInputs') ?? span.inputs;
  const outputs = attribute('mlflow.spanOutputs') ?? span.outputs;
  const answer = isModelType(type) ? fieldsOf(outputs) : {};
  const start = startOf(span);
  const end = nanosecondsOf(field(span, 'end_time_unix_nano', 'end_time_ns', 'end_time')) ?? start;
  return {
    id,
    parentId: textOf(field(span, 'parent_span_id', 'parent_id')),
    name: textOf(span.name) ?? 'unnamed',
    type,
    startMs: toMs(start - origin),
    durationMs: Math.max(0, toMs(end - start)),
    model: textOf(attribute('mlflow.llm.model') ?? answer.model),
    error: errorOf(span),
    tokens:
      tokensIn(attribute('mlflow.chat.tokenUsage')) ??
      tokensIn(field(answer, 'usage', 'usage_metadata')) ??
      tokensIn(field(fieldsOf(answer.llm_output), 'token_usage')),
    costUsd: costIn(attribute('mlflow.llm.cost')),
    inputsHash: hashOf(inputs),
    outputsHash: hashOf(outputs),
  };
}

export interface SpanList {
  spans: Span[];
  /** What the spans tell of their trace, for an artifact that holds nothing else. */
  traceId: string | null;
  startedAt: number | null;
}

export function readSpans(value: unknown): SpanList {
  const list = unwrapJson(value) ?? [];
  if (!Array.isArray(list)) throw new MalformedTrace('"spans" is not a list');
  const raw = list.map((span) => fieldsOf(unwrapJson(span)));
  const [first] = raw;
  if (!first) return { spans: [], traceId: null, startedAt: null };
  const origin = raw.map(startOf).reduce((a, b) => (a < b ? a : b));
  const traceId =
    attributesOf(first.attributes)('mlflow.traceRequestId') ??
    field(first, 'trace_id') ??
    field(fieldsOf(first.context), 'trace_id');
  return {
    spans: raw.map((span) => readSpan(span, origin)),
    traceId: textOf(traceId),
    startedAt: Math.floor(toMs(origin)),
  };
}
