import { groupsOf } from '@/server/domain/collections';
import { count } from '@/server/domain/words';
import { entryOf, withCallers, type Call } from '@/server/reviewers/mlflow/calls';
import { asDollars, asDuration, sum } from '@/server/reviewers/mlflow/figures';
import type { Limits, Problem, TraceRule } from '@/server/reviewers/mlflow/trace-rule';

type Repeats = [Call, ...Call[]];

/** A quick step that calls no model is cheaper to repeat than to cache. */
const LEAST_WASTE_MS = 50;

/** A tool whose answer changes is being polled. A model's answer varies by itself. */
function sameness({ trace, operation, span, usesModel }: Call): string {
  const answer = usesModel ? span.model : span.outputsHash;
  return [trace.id, operation, span.inputsHash, answer].join('\0');
}

/** Retries after a failure are not repeats, nor is a wrapper that passes its input on. */
function canRepeat(call: Call): boolean {
  const { span, parent } = call;
  return (
    span.inputsHash !== null && !span.error && (!parent || sameness(parent) !== sameness(call))
  );
}

function isWasteful([first, ...rest]: Repeats, limits: Limits): boolean {
  if (rest.length < limits.max_repeated_calls) return false;
  return first.usesModel || sum(rest.map(({ span }) => span.durationMs)) >= LEAST_WASTE_MS;
}

function problemOf(groups: [Repeats, ...Repeats[]], limits: Limits): Problem {
  const [worst] = groups.sort((a, b) => b.length - a.length);
  const needless = groups.flatMap((group) => group.slice(1));
  const tokens = sum(needless.map(({ total }) => total.tokens));
  const cost = sum(needless.map(({ total }) => total.costUsd));
  const waste = [
    asDuration(sum(needless.map(({ span }) => span.durationMs))),
    ...(tokens > 0 ? [count(tokens, 'token')] : []),
    ...(cost > 0 ? [asDollars(cost)] : []),
  ];
  return {
    priority: 'P2',
    confidence: 85,
    title: `${entryOf(worst[0]).operation} repeats ${worst[0].operation} with the same input`,
    description:
      `One request made the same call ${worst.length} times; the limit is ` +
      `${limits.max_repeated_calls}. In all, ${count(needless.length, 'repeat')} took ` +
      `${new Intl.ListFormat('en-GB').format(waste)}.`,
    suggestion: 'Make the call once and reuse its result: move it out of the loop, or cache it.',
    calls: groups.map(([first]) => first.parent ?? first),
  };
}

function findRepeats(calls: Call[], limits: Limits): Problem[] {
  const groups = groupsOf(calls.filter(canRepeat), sameness).filter((group) =>
    isWasteful(group, limits),
  );
  // The steps of a repeated call repeat with it, and go away with it.
  const repeated = new Set(groups.flat());
  const isInsideRepeat = (call: Call): boolean =>
    withCallers(call).some((caller) => caller !== call && repeated.has(caller));
  const outermost = groups.filter((group) => !group.every(isInsideRepeat));
  return groupsOf(outermost, ([first]) => `${entryOf(first).operation}\0${first.operation}`).map(
    (same) => problemOf(same, limits),
  );
}

export const repeatedCalls: TraceRule = {
  id: 'repeated-call',
  category: 'inefficient_pattern',
  find: findRepeats,
};
