import { groupsOf } from '@/server/domain/collections';
import { isModelType } from '@/server/domain/reviews/trace';
import { count } from '@/server/domain/words';
import { untracedMs, type Call } from '@/server/reviewers/mlflow/calls';
import { asDuration, asPercent } from '@/server/reviewers/mlflow/figures';
import type { Limits, Problem, TraceRule } from '@/server/reviewers/mlflow/trace-rule';

/** Shorter gaps are ordinary glue code, imports and warm-up. */
const LEAST_GAP_MS = 1000;

/** Types that say the work is done in steps. Of the others, one span can be the whole story. */
const COMPOSITE_TYPES = ['AGENT', 'CHAIN', 'WORKFLOW'];

function hidesWork(call: Call, limits: Limits): boolean {
  const { span, trace, parent, children } = call;
  if (trace.spans.length === 0 || span.error || isModelType(span.type)) return false;
  const gap = untracedMs(call);
  const whole = Math.max(trace.durationMs, span.durationMs);
  if (gap <= whole * limits.max_untraced_share) return false;
  if (children.length > 0) return gap >= LEAST_GAP_MS;
  if (parent) return false;
  return COMPOSITE_TYPES.includes(span.type) || (span.type === 'UNKNOWN' && gap >= LEAST_GAP_MS);
}

function problemOf(calls: Call[], limits: Limits): Problem | null {
  const hiding = calls.filter((call) => hidesWork(call, limits));
  const [worst] = hiding.sort((a, b) => untracedMs(b) - untracedMs(a));
  // One cold start or cache hit among many calls is not a hole in the instrumentation.
  if (!worst || hiding.length * 10 < calls.length) return null;
  const whole = asDuration(worst.span.durationMs);
  const share = untracedMs(worst) / worst.span.durationMs;
  const example =
    worst.children.length === 0
      ? `One ran for ${whole} without a single child span.`
      : `One ran for ${whole}, ${asPercent(share)} of it outside any child span.`;
  return {
    priority: 'P2',
    confidence: 80,
    title: `${worst.operation} does work that no span records`,
    description:
      `In ${hiding.length} of ${count(calls.length, 'call')}, the trace cannot show ` +
      `where the time went. ${example}`,
    suggestion: 'Wrap its steps in @mlflow.trace or mlflow.start_span, or turn on autologging.',
    calls: hiding,
  };
}

export const untracedWork: TraceRule = {
  id: 'untraced-work',
  category: 'missing_instrumentation',
  find: (calls, limits) =>
    groupsOf(calls, ({ operation }) => operation).flatMap(
      (group) => problemOf(group, limits) ?? [],
    ),
};
