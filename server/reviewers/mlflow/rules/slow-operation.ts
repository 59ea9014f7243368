import { groupsOf } from '@/server/domain/collections';
import { count } from '@/server/domain/words';
import { withCallers, type Call } from '@/server/reviewers/mlflow/calls';
import { asDuration, percentile } from '@/server/reviewers/mlflow/figures';
import {
  priorityOfBreaches,
  type Limits,
  type Problem,
  type TraceRule,
} from '@/server/reviewers/mlflow/trace-rule';

interface SlowOperation {
  calls: Call[];
  setting: 'max_latency_ms' | 'max_model_latency_ms';
  /** The calls over the limit, slowest first. */
  slow: Call[];
}

function durationAt(calls: Call[], percent: number): number {
  const durations = calls.map(({ span }) => span.durationMs);
  return percentile(durations, percent);
}

function slowOperation(calls: Call[], limits: Limits): SlowOperation | null {
  const setting = calls.some((call) => call.usesModel) ? 'max_model_latency_ms' : 'max_latency_ms';
  if (durationAt(calls, 95) <= limits[setting]) return null;
  const slow = calls.filter(({ span }) => span.durationMs > limits[setting]);
  return { calls, setting, slow: slow.sort((a, b) => b.span.durationMs - a.span.durationMs) };
}

function problemOf({ calls, setting, slow }: SlowOperation, limits: Limits): Problem {
  const [p50, p95, p99] = [50, 95, 99].map((percent) => asDuration(durationAt(calls, percent)));
  // An agent may rightly take many quick steps, so their sum is reported but never blocks.
  const isOneStep = slow.every(
    ({ trace, children }) => trace.spans.length > 0 && children.length === 0,
  );
  return {
    priority: isOneStep ? priorityOfBreaches(slow, calls) : 'P2',
    confidence: 85,
    title: `${slow[0]?.operation} is slow`,
    description:
      `${slow.length} of ${count(calls.length, 'call')} took longer than the limit of ` +
      `${asDuration(limits[setting])}: p50 ${p50}, p95 ${p95}, p99 ${p99}.`,
    suggestion:
      'Give it a timeout, cache its result, or run it alongside the steps that do not need it. ' +
      `If the wait is intended, raise mlflow.${setting}.`,
    calls: slow,
  };
}

function findSlow(calls: Call[], limits: Limits): Problem[] {
  const operations = groupsOf(calls, ({ operation }) => operation).flatMap(
    (group) => slowOperation(group, limits) ?? [],
  );
  // A caller that waits for a slow step is the same problem, and is not reported again.
  const waiting = new Set(
    operations.flatMap(({ slow }) => slow.flatMap((call) => withCallers(call).slice(1))),
  );
  return operations
    .filter(({ slow }) => slow.some((call) => !waiting.has(call)))
    .map((operation) => problemOf(operation, limits));
}

export const slowOperations: TraceRule = {
  id: 'slow-operation',
  category: 'latency_issue',
  find: findSlow,
};
