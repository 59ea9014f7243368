import { groupsOf } from '@/server/domain/collections';
import { count } from '@/server/domain/words';
import { entryOf, type Call } from '@/server/reviewers/mlflow/calls';
import { asDollars, knownSum, sum } from '@/server/reviewers/mlflow/figures';
import {
  priorityOfBreaches,
  type Limits,
  type Problem,
  type TraceRule,
} from '@/server/reviewers/mlflow/trace-rule';

/** How many times over the limit a trace is, by the worse of cost and tokens. */
function excess({ total }: Call, limits: Limits): number {
  return Math.max(
    (total.costUsd ?? 0) / limits.max_cost_usd,
    (total.tokens ?? 0) / limits.max_tokens,
  );
}

function spending(tokens: number, costUsd: number | null): string {
  const amount = count(tokens, 'token');
  return costUsd === null ? amount : `${asDollars(costUsd)} and ${amount}`;
}

function largestSpender(calls: Call[]): string {
  const [top] = groupsOf(calls, ({ operation, span }) => `${operation}\0${span.model}`)
    .map((group) => ({
      call: group[0],
      calls: group.length,
      tokens: sum(group.map(({ own }) => own.tokens)),
      costUsd: knownSum(group.map(({ own }) => own.costUsd)),
    }))
    .sort((a, b) => (b.costUsd ?? 0) - (a.costUsd ?? 0) || b.tokens - a.tokens);
  if (!top?.call.parent) return '';
  const model = top.call.span.model ? ` on ${top.call.span.model}` : '';
  const spent = `${spending(top.tokens, top.costUsd)} in ${count(top.calls, 'call')}`;
  return ` The largest part goes to \`${top.call.operation}\`${model}: ${spent}.`;
}

function problemOf(calls: [Call, ...Call[]], limits: Limits): Problem | null {
  const entries = calls.filter((call) => call.parent === null);
  const costly = entries
    .filter((entry) => excess(entry, limits) > 1)
    .sort((a, b) => excess(b, limits) - excess(a, limits));
  const [worst] = costly;
  if (!worst) return null;
  const traces = new Set(costly.map(({ trace }) => trace));
  return {
    priority: priorityOfBreaches(costly, entries),
    confidence: 90,
    title: `${worst.operation} spends too much on each request`,
    description:
      `${costly.length} of ${count(entries.length, 'trace')} went over the limit of ` +
      `${asDollars(limits.max_cost_usd)} or ${count(limits.max_tokens, 'token')}. ` +
      `The worst used ${spending(worst.total.tokens ?? 0, worst.total.costUsd)}.` +
      largestSpender(calls.filter(({ trace }) => traces.has(trace))),
    suggestion:
      'Send less: trim or summarise the context, cache the stable start of the prompt, or use a ' +
      'smaller model. If the spending is intended, raise mlflow.max_cost_usd or mlflow.max_tokens.',
    calls: costly,
  };
}

export const highCost: TraceRule = {
  id: 'costly-trace',
  category: 'high_cost',
  find: (calls, limits) =>
    groupsOf(calls, (call) => entryOf(call).operation).flatMap(
      (group) => problemOf(group, limits) ?? [],
    ),
};
