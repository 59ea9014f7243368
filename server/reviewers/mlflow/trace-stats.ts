import { groupsOf } from '@/server/domain/collections';
import type { OperationStats, TraceStats } from '@/server/domain/reviews/review-metrics';
import type { Call } from './calls';
import { clusterErrors } from './error-clusters';
import { knownSum, percentile, round, sum } from './figures';

function operationStats(calls: [Call, ...Call[]]): OperationStats {
  const durations = calls.map(({ span }) => span.durationMs);
  return {
    name: calls[0].operation,
    calls: calls.length,
    errors: calls.filter(({ span }) => span.error).length,
    tokens: sum(calls.map(({ own }) => own.tokens)),
    costUsd: knownSum(calls.map(({ own }) => own.costUsd)),
    p50Ms: round(percentile(durations, 50), 1),
    p95Ms: round(percentile(durations, 95), 1),
    p99Ms: round(percentile(durations, 99), 1),
  };
}

/** Operations come costliest first, then slowest. */
export function traceStats(calls: Call[]): TraceStats {
  return {
    traces: new Set(calls.map(({ trace }) => trace)).size,
    operations: groupsOf(calls, ({ operation }) => operation)
      .map(operationStats)
      .sort(
        (a, b) => (b.costUsd ?? 0) - (a.costUsd ?? 0) || b.tokens - a.tokens || b.p95Ms - a.p95Ms,
      ),
    errorClusters: clusterErrors(calls).map((cluster) => ({
      message: cluster.pattern,
      operation: cluster.operation,
      count: cluster.calls.length,
    })),
  };
}
