import { isModelType, type Span, type Trace, type TraceUsage } from '@/server/domain/reviews/trace';
import { knownSum, round } from './figures';

const UUID = /[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}/gi;
const ID = /(?<=[/ #:=])\d+(?=$|[/ ?])|(?<![a-z\d])(?=[a-f]*\d)[\da-f]{12,}(?![a-z\d])/gi;
const LONGEST_NAME = 200;

/** Names spans by what they do, without the ids and counters that differ from call to call. */
function operationNames(spans: Span[]): (span: Span) => string {
  const names = new Set(spans.map(({ name }) => name));
  return ({ name }) => {
    // MLflow 2 tells spans of one name apart as `search_1`, `search_2`.
    const stem = name.replace(/_\d+$/, '');
    const isNumbered = names.has(`${stem}_1`) && names.has(`${stem}_2`);
    const plain = (isNumbered ? stem : name).slice(0, LONGEST_NAME).replace(/\s+/g, ' ');
    return plain.replace(UUID, '{id}').replace(ID, '{id}');
  };
}

/** A span in its place in the trace. */
export interface Call {
  trace: Trace;
  span: Span;
  operation: string;
  parent: Call | null;
  children: Call[];
  /** With everything beneath it. */
  total: TraceUsage;
  /** What it used beyond its children, so that a sum over calls counts each token once. */
  own: TraceUsage;
  /** Whether it, or anything beneath it, calls a model. */
  usesModel: boolean;
}

/** Search results have no spans, so the trace stands in as its own only call. */
function summarySpan({ id, name, state, durationMs }: Trace): Span {
  return {
    id,
    parentId: null,
    name,
    type: 'UNKNOWN',
    startMs: 0,
    durationMs,
    model: null,
    error: state === 'error' ? { type: null, message: '', frames: [] } : null,
    tokens: null,
    costUsd: null,
    inputsHash: null,
    outputsHash: null,
  };
}

/** Parents before their children. A span whose parent is missing, or in a cycle, is a root. */
function linkParents(calls: Call[]): Call[] {
  const byId = new Map(calls.map((call) => [call.span.id, call]));
  const waiting = new Map(calls.map((call) => [call.span.id, [] as Call[]]));
  for (const call of byId.values()) waiting.get(call.span.parentId ?? '')?.push(call);
  const roots = [...byId.values()].filter((call) => !byId.has(call.span.parentId ?? ''));
  const ordered = new Set(roots);
  for (const parent of ordered) {
    parent.children = waiting.get(parent.span.id) ?? [];
    for (const child of parent.children) {
      child.parent = parent;
      ordered.add(child);
    }
  }
  return [...new Set([...ordered, ...byId.values()])];
}

function addUp(call: Call, recorded: TraceUsage): void {
  for (const measure of ['tokens', 'costUsd'] as const) {
    const below = knownSum(call.children.map((child) => child.total[measure]));
    const mine = recorded[measure];
    const isExtra = mine !== null && (below === null || mine > below);
    call.total[measure] = isExtra ? mine : below;
    call.own[measure] = isExtra ? round(mine - (below ?? 0), 8) : null;
  }
  call.usesModel =
    isModelType(call.span.type) ||
    call.total.tokens !== null ||
    call.children.some((child) => child.usesModel);
}

/** The calls of a trace, parents first. The very first is its entry point. */
export function callsOf(trace: Trace): Call[] {
  const spans = trace.spans.length > 0 ? trace.spans : [summarySpan(trace)];
  const operationOf = operationNames(spans);
  const calls = linkParents(
    spans
      .toSorted((a, b) => a.startMs - b.startMs)
      .map((span) => ({
        trace,
        span,
        operation: operationOf(span),
        parent: null,
        children: [],
        total: { tokens: null, costUsd: null },
        own: { tokens: null, costUsd: null },
        usesModel: false,
      })),
  );
  const roots = calls.filter((call) => call.parent === null);
  for (const call of calls.toReversed()) {
    const { tokens, costUsd } = call.span;
    // The trace's totals stand in for spans that record no usage of their own.
    const whole = roots.length === 1 && call.parent === null ? trace : call.span;
    addUp(call, { tokens: tokens ?? whole.tokens, costUsd: costUsd ?? whole.costUsd });
  }
  return calls;
}

/** The call, then each caller up to the entry point. */
export function withCallers(call: Call): Call[] {
  const chain = [];
  for (let link: Call | null = call; link; link = link.parent) chain.push(link);
  return chain;
}

export function entryOf(call: Call): Call {
  return withCallers(call).at(-1) ?? call;
}

/** The part of a call's time in which none of its children was running. */
export function untracedMs({ span, children }: Call): number {
  const end = span.startMs + span.durationMs;
  let covered = 0;
  let reached = span.startMs;
  for (const child of children) {
    const until = Math.min(end, child.span.startMs + child.span.durationMs);
    covered += Math.max(0, until - Math.max(reached, child.span.startMs));
    reached = Math.max(reached, until);
  }
  return span.durationMs - covered;
}
