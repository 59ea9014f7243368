import { groupsOf } from '@/server/domain/collections';
import type { Priority } from '@/server/domain/findings/priority';
import { count } from '@/server/domain/words';
import { withCallers, type Call } from '@/server/reviewers/mlflow/calls';
import {
  clusterErrors,
  errorText,
  type ErrorCluster,
} from '@/server/reviewers/mlflow/error-clusters';
import { asPercent } from '@/server/reviewers/mlflow/figures';
import {
  PATTERN_TRACES,
  traceIds,
  type Limits,
  type Problem,
  type TraceRule,
} from '@/server/reviewers/mlflow/trace-rule';

const LONGEST_EXAMPLE = 300;

const REMEDIES: [RegExp, string][] = [
  [/rate.?limit|\b429\b|overloaded/i, 'Retry with back-off and jitter, and limit calls at once.'],
  [/time.?out|timed out/i, 'Find why it is slow; retry it or fall back when the time runs out.'],
  [/\b40[13]\b|auth|permission/i, 'Check the credentials and permissions that this call uses.'],
  [/context.(length|window)|too long/i, 'Count tokens before the call, and trim the input to fit.'],
];
const GENERAL_REMEDY = 'Reproduce it with the inputs of one of these traces, and mend the cause.';

function priorityOf(isFrequent: boolean, failedTraces: number): Priority | null {
  if (isFrequent) return failedTraces >= PATTERN_TRACES ? 'P1' : 'P2';
  // A rare error that a retry absorbs is a healthy system at work.
  return failedTraces > 0 ? 'P3' : null;
}

function isFatal(call: Call): boolean {
  return withCallers(call).every(({ span }) => span.error);
}

function problemOf(cluster: ErrorCluster, calls: number, limits: Limits): Problem | null {
  const rate = cluster.calls.length / calls;
  const failedTraces = traceIds(cluster.calls.filter(isFatal)).length;
  const priority = priorityOf(rate > limits.max_error_rate, failedTraces);
  if (!priority) return null;
  const { error } = cluster.calls[0].span;
  const example = error && errorText(error).replace(/\s+/g, ' ').slice(0, LONGEST_EXAMPLE);
  const outcome =
    failedTraces > 0
      ? `${count(failedTraces, 'request')} failed with it.`
      : 'Every request recovered.';
  return {
    priority,
    confidence: 90,
    title: `${cluster.operation} fails with ${cluster.pattern}`,
    description:
      `${cluster.calls.length} of ${count(calls, 'call')} failed this way (${asPercent(rate)}; ` +
      `the limit is ${asPercent(limits.max_error_rate)}). ${outcome}` +
      (example ? ` For example: ${example}` : ''),
    suggestion: REMEDIES.find(([sign]) => sign.test(cluster.pattern))?.[1] ?? GENERAL_REMEDY,
    calls: cluster.calls,
  };
}

function findErrors(calls: Call[], limits: Limits): Problem[] {
  const groups = groupsOf(calls, ({ operation }) => operation);
  const sizes = new Map(groups.map((group) => [group[0].operation, group.length]));
  return clusterErrors(calls).flatMap(
    (cluster) => problemOf(cluster, sizes.get(cluster.operation) ?? 1, limits) ?? [],
  );
}

export const recurringErrors: TraceRule = {
  id: 'recurring-error',
  category: 'error_pattern',
  find: findErrors,
};
