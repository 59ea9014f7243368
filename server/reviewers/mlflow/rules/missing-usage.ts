import { groupsOf } from '@/server/domain/collections';
import { isModelType } from '@/server/domain/reviews/trace';
import { count } from '@/server/domain/words';
import { entryOf, withCallers, type Call } from '@/server/reviewers/mlflow/calls';
import type { Problem, TraceRule } from '@/server/reviewers/mlflow/trace-rule';

/** The innermost model call that answered, when neither it nor a caller counts its tokens. */
function lacksUsage(call: Call): boolean {
  const { span, children } = call;
  if (!isModelType(span.type) || span.error || children.some((c) => c.usesModel)) return false;
  return withCallers(call).every(({ own }) => own.tokens === null);
}

function problemOf(calls: [Call, ...Call[]]): Problem {
  const [first] = calls;
  const place = first.parent ? ` in ${entryOf(first).operation}` : '';
  return {
    priority: 'P2',
    confidence: 85,
    title: `${first.operation}${place} records no token usage`,
    description:
      `${count(calls.length, 'model call')} answered without recording tokens, ` +
      'so no total or cost limit includes that spending.',
    suggestion:
      "Turn on MLflow's autologging for this provider, or set the span's mlflow.chat.tokenUsage " +
      'attribute. When streaming, ask the provider to include usage.',
    calls,
  };
}

export const missingUsage: TraceRule = {
  id: 'missing-usage',
  category: 'missing_instrumentation',
  find: (calls) =>
    groupsOf(
      calls.filter(lacksUsage),
      (call) => `${entryOf(call).operation}\0${call.operation}`,
    ).map(problemOf),
};
