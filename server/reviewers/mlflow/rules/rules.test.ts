import { describe, expect, test } from 'vitest';
import { DEFAULT_CONFIG } from '@/server/domain/settings/config';
import { readTraces } from '@/server/formats/traces/read-traces';
import { callsOf } from '@/server/reviewers/mlflow/calls';
import type { TraceRule } from '@/server/reviewers/mlflow/trace-rule';
import { tracesFile, type Step } from '@/testing/traces';
import { highCost } from './high-cost';
import { missingUsage } from './missing-usage';
import { recurringErrors } from './recurring-error';
import { repeatedCalls } from './repeated-call';
import { slowOperations } from './slow-operation';
import { untracedWork } from './untraced-work';

const agent = (...steps: Step[]): Step => ({ name: 'answer', type: 'AGENT', steps });
const times = (amount: number, step: Step) => Array.from({ length: amount }, () => step);

function found(rule: TraceRule, ...roots: Step[]) {
  const calls = readTraces('t.json', tracesFile(...roots)).flatMap(callsOf);
  const problems = rule.find(calls, DEFAULT_CONFIG.mlflow);
  return problems.map(({ priority, title, description }) => `${priority} ${title}. ${description}`);
}

describe('cost', () => {
  const costly = agent({ name: 'chat', tokens: 9000, cost: 0.4 });

  test('blocks when most traces cost too much', () => {
    expect(found(highCost, ...times(3, costly))).toEqual([
      'P1 answer spends too much on each request. 3 of 3 traces went over the limit of $0.25 or ' +
        '100,000 tokens. The worst used $0.40 and 9,000 tokens. The largest part goes to `chat`: ' +
        '$1.20 and 27,000 tokens in 3 calls.',
    ]);
  });

  test('judges by tokens where no cost is recorded', () => {
    expect(found(highCost, { name: 'chat', tokens: 100_001 })).toEqual([
      'P2 chat spends too much on each request. 1 of 1 trace went over the limit of $0.25 or ' +
        '100,000 tokens. The worst used 100,001 tokens.',
    ]);
  });

  test('counts usage on both a parent and its child once', () => {
    const chat = { name: 'chat', tokens: 60_000, cost: 0.2 };
    expect(found(highCost, agent({ ...chat, name: 'wrapper', steps: [chat] }))).toEqual([]);
  });
});

describe('latency', () => {
  test('blames the slow step, not the caller that waits for it', () => {
    expect(found(slowOperations, agent({ name: 'crm', ms: 6000 }), agent({ name: 'crm' }))).toEqual(
      [
        'P2 crm is slow. 1 of 2 calls took longer than the limit of 5 s: p50 10 ms, p95 6 s, p99 6 s.',
      ],
    );
  });

  test('blames the caller when quick steps add up, without blocking', () => {
    const long = agent(...times(3, { name: 'crm', ms: 2000 }));
    expect(found(slowOperations, ...times(3, long))).toEqual([
      'P2 answer is slow. 3 of 3 calls took longer than the limit of 5 s: p50 6 s, p95 6 s, p99 6 s.',
    ]);
  });

  test('allows a model longer, and ignores an outlier beyond the p95', () => {
    expect(found(slowOperations, agent({ name: 'chat', tokens: 9, ms: 12_000 }))).toEqual([]);
    expect(found(slowOperations, { name: 'a', ms: 9000 }, ...times(30, { name: 'a' }))).toEqual([]);
  });
});

describe('errors', () => {
  const errorOf = (id: number) => ({ type: 'OSError', message: `socket ${id} closed` });
  const failing = (id: number) => ({
    ...agent({ name: 'db', error: errorOf(id) }),
    error: errorOf(id),
  });
  const healthy = times(40, agent({ name: 'db' }));

  test('clusters messages that differ in ids, where the error began', () => {
    expect(found(recurringErrors, failing(1), failing(2), failing(3), ...healthy)).toEqual([
      'P1 db fails with OSError: socket … closed. 3 of 43 calls failed this way (7%; the limit ' +
        'is 5%). 3 requests failed with it. For example: OSError: socket 1 closed',
    ]);
  });

  test('counts an error once when a caller wraps it', () => {
    const wrapped = { ...failing(1), error: { type: 'AgentError', message: 'a step failed' } };
    expect(found(recurringErrors, wrapped)).toEqual([expect.stringMatching(/^P2 db fails/)]);
  });

  test('folds a rare failure away, and says nothing of a rare one that was retried', () => {
    const retried = agent({ name: 'db', error: errorOf(1) }, { name: 'db' });
    expect(found(recurringErrors, failing(1), ...healthy)).toEqual([expect.stringMatching(/^P3/)]);
    expect(found(recurringErrors, retried, ...healthy)).toEqual([]);
  });
});

describe('repeated calls', () => {
  const chat = { name: 'chat', inputs: { a: 1, b: 2 }, tokens: 100, cost: 0.01 };

  test('sees through key order and the numbers that MLflow 2 gives to names', () => {
    const steps = [1, 2, 3].map((number) => ({ ...chat, name: `chat_${number}` }));
    const reordered = { ...chat, name: 'chat_4', inputs: { b: 2, a: 1 } };
    expect(found(repeatedCalls, agent(...steps, reordered))).toEqual([
      'P2 answer repeats chat with the same input. One request made the same call 4 times; the ' +
        'limit is 2. In all, 3 repeats took 30 ms, 300 tokens and $0.03.',
    ]);
  });

  test('reports only the outermost repeat', () => {
    const plan = { name: 'plan', inputs: 'x', steps: [chat] };
    expect(found(repeatedCalls, agent(...times(3, plan)))).toEqual([
      expect.stringMatching(/^P2 answer repeats plan /),
    ]);
  });

  test.each<[string, Step[]]>([
    ['retries', [...times(3, { ...chat, error: { type: 'E', message: 'busy' } }), chat]],
    ['polling', [1, 2, 3].map((outputs) => ({ name: 'status', inputs: 'j', outputs, ms: 99 }))],
    ['other inputs', [1, 2, 3].map((inputs) => ({ ...chat, inputs }))],
    ['unrecorded inputs', times(3, { ...chat, inputs: undefined })],
    ['trivial steps', times(3, { name: 'format', inputs: 'x', ms: 1 })],
  ])('allows %s', (_name, steps) => {
    expect(found(repeatedCalls, agent(...steps))).toEqual([]);
  });

  test('allows the same call in different traces', () => {
    expect(found(repeatedCalls, ...times(5, agent(chat)))).toEqual([]);
  });
});

describe('instrumentation', () => {
  const silent = { name: 'chat', type: 'LLM' };

  test('reports a model call without usage', () => {
    expect(found(missingUsage, agent(silent))).toEqual([
      'P2 chat in answer records no token usage. 1 model call answered without recording tokens, ' +
        'so no total or cost limit includes that spending.',
    ]);
  });

  test.each<[string, Step]>([
    ['in the answer', { ...silent, outputs: { usage: { total_tokens: 5 } } }],
    ['on a wrapper', { name: 'wrapper', tokens: 5, steps: [silent] }],
    ['on a child', { ...silent, steps: [{ name: 'inner', tokens: 5 }] }],
  ])('accepts usage %s', (_name, step) => {
    expect(found(missingUsage, agent(step))).toEqual([]);
  });

  test('reports time that no child covers, counting parallel children once', () => {
    const parallel = times(4, { name: 'load', at: 0, ms: 1000 });
    expect(found(untracedWork, { ...agent(...parallel), ms: 4000 })).toEqual([
      'P2 answer does work that no span records. In 1 of 1 call, the trace cannot show where the ' +
        'time went. One ran for 4 s, 75% of it outside any child span.',
    ]);
  });

  test('reports an agent with no steps, but not a lone model call or a short gap', () => {
    expect(found(untracedWork, { ...agent(), ms: 400 })).toHaveLength(1);
    expect(found(untracedWork, { name: 'chat', tokens: 5, ms: 9000 })).toEqual([]);
    expect(found(untracedWork, { ...agent({ name: 'load' }), ms: 300 })).toEqual([]);
  });
});
