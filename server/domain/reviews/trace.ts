/** A place in the traced program, with the path as that program's machine saw it. */
export interface CodeFrame {
  path: string;
  line: number;
  /** The text of the line, where the stack trace quotes it. */
  code: string | null;
}

export interface SpanError {
  type: string | null;
  message: string;
  /** Innermost first. */
  frames: CodeFrame[];
}

/** Null where nothing was recorded, which is not the same as zero. */
export interface TraceUsage {
  tokens: number | null;
  costUsd: number | null;
}

export interface Span extends TraceUsage {
  id: string;
  parentId: string | null;
  name: string;
  /** MLflow's span type: `CHAT_MODEL`, `TOOL`, `AGENT` and so on. */
  type: string;
  /** Since the first span of the trace began. */
  startMs: number;
  durationMs: number;
  model: string | null;
  error: SpanError | null;
  /** Equal for equal values, which are not kept. Null when there were none. */
  inputsHash: string | null;
  outputsHash: string | null;
}

export type TraceState = 'ok' | 'error' | 'unfinished';

export interface Trace extends TraceUsage {
  id: string;
  name: string;
  state: TraceState;
  /** Milliseconds since the epoch. */
  startedAt: number;
  durationMs: number;
  /** Empty in search results, which only summarise a trace. */
  spans: Span[];
}

export function isModelType(spanType: string): boolean {
  return ['LLM', 'CHAT_MODEL'].includes(spanType.toUpperCase());
}
