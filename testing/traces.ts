import { DEFAULT_CONFIG, type Config } from '@/server/domain/settings/config';
import { readChange } from '@/server/git/changes/read-change';
import { openSnapshot } from '@/server/git/files/snapshot';
import type { Environment } from '@/server/platform/environment';
import { analyseTraces } from '@/server/reviewers/mlflow/analyse-traces';
import { TestRepository, type Files } from './repository';
import { workContext } from './work-context';

export interface Step {
  name: string;
  type?: string;
  /** Since its parent began; by default, when the step before it ended. */
  at?: number;
  /** By default, the time of its steps, or 10. */
  ms?: number;
  tokens?: number;
  cost?: number;
  inputs?: unknown;
  outputs?: unknown;
  error?: { type: string; message: string; stack?: string };
  steps?: Step[];
}

export const TRACE_START_MS = 1_790_000_000_000;

function durationOf(step: Step): number {
  return step.ms ?? step.steps?.reduce((total, each) => total + durationOf(each), 0) ?? 10;
}

function attributesOf(traceId: string, step: Step) {
  const values = {
    'mlflow.traceRequestId': traceId,
    'mlflow.spanType': step.type ?? (step.tokens ? 'CHAT_MODEL' : 'TOOL'),
    'mlflow.spanInputs': step.inputs,
    'mlflow.spanOutputs': step.outputs,
    'mlflow.chat.tokenUsage': step.tokens && { total_tokens: step.tokens },
    'mlflow.llm.cost': step.cost && { total_cost: step.cost },
  };
  const present = Object.entries(values).filter(([, value]) => value !== undefined);
  return Object.fromEntries(present.map(([key, value]) => [key, JSON.stringify(value)]));
}

function eventsOf({ error }: Step) {
  if (!error) return [];
  const attributes = {
    'exception.type': error.type,
    'exception.message': error.message,
    'exception.stacktrace': error.stack ?? '',
  };
  return [{ name: 'exception', attributes }];
}

/** A trace as `Trace.to_dict()` gives it. */
export function exportedTrace(id: string, root: Step, startedAt = TRACE_START_MS) {
  const nanoseconds = (ms: number) => `${BigInt(startedAt + ms) * 1_000_000n}`;
  const spans: Record<string, unknown>[] = [];
  function add(step: Step, parent: string | null, start: number) {
    const spanId = `s${spans.length + 1}`;
    spans.push({
      span_id: spanId,
      parent_span_id: parent,
      name: step.name,
      start_time_unix_nano: nanoseconds(start),
      end_time_unix_nano: nanoseconds(start + durationOf(step)),
      status: { code: step.error ? 'STATUS_CODE_ERROR' : 'STATUS_CODE_OK' },
      events: eventsOf(step),
      attributes: attributesOf(id, step),
    });
    let at = 0;
    for (const child of step.steps ?? []) {
      add(child, spanId, start + (child.at ?? at));
      at += durationOf(child);
    }
  }
  add(root, null, 0);
  const info = {
    trace_id: id,
    state: root.error ? 'ERROR' : 'OK',
    request_time: new Date(startedAt).toISOString(),
    execution_duration_ms: durationOf(root),
    tags: { 'mlflow.traceName': root.name },
  };
  return { info, data: { spans } };
}

/** JSON Lines of traces `tr-1`, `tr-2` and so on, newest first. */
export function tracesFile(...roots: Step[]) {
  return roots
    .map((root, index) => exportedTrace(`tr-${index + 1}`, root, TRACE_START_MS - index))
    .map((trace) => JSON.stringify(trace))
    .join('\n');
}

export interface TraceReview {
  texts?: string[];
  /** Files that the change under review leaves alone, and files that it writes. */
  unchanged?: Files;
  changed?: Files;
  settings?: Partial<Config['mlflow']>;
  disabledRules?: string[];
  env?: Environment;
}

export async function reviewTraces(review: TraceReview) {
  const repo = new TestRepository(review.unchanged ?? {});
  const range = repo.branch('work', review.changed ?? {});
  const config = {
    mlflow: { ...DEFAULT_CONFIG.mlflow, ...review.settings },
    disabled_rules: review.disabledRules ?? [],
  };
  const { files: changed } = await readChange(repo.path, range);
  return analyseTraces(workContext(repo.path, { config, env: review.env }), {
    files: changed,
    changed,
    headCommit: range.head,
    head: openSnapshot(repo.path, range.head),
    base: openSnapshot(repo.path, range.base),
    attachments: (review.texts ?? []).map((text) => ({ kind: 'traces', name: 't.json', text })),
  });
}
