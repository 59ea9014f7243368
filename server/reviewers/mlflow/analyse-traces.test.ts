import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { locationOf } from '@/server/domain/findings/finding';
import { samplePath } from '@/testing/samples';
import {
  exportedTrace,
  reviewTraces,
  tracesFile,
  type Step,
  type TraceReview,
} from '@/testing/traces';

const SLOW: Step = { name: 'answer', steps: [{ name: 'crm', ms: 6000 }] };
const failure = (message: string, stack = ''): Step => ({
  name: 'pay',
  error: { type: 'Error', message, stack },
});

test('does not apply without a source of traces', async () => {
  const env = { MLFLOW_TRACKING_URI: 'sqlite:///mlflow.db' };
  expect(await reviewTraces({ env })).toBeNull();
});

test('gives healthy traces figures and no finding', async () => {
  const trace = (ms: number): Step => ({
    name: 'answer',
    steps: [{ name: 'chat', ms, tokens: 100, cost: 0.01 }],
  });
  const times = { calls: 2, errors: 0, p50Ms: 200, p95Ms: 900, p99Ms: 900 };
  expect(await reviewTraces({ texts: [tracesFile(trace(200), trace(900))] })).toEqual({
    findings: [],
    metrics: { traces_analyzed: 2, total_tokens: 200, total_cost_usd: 0.02 },
    details: {
      traceStats: {
        traces: 2,
        operations: [
          { name: 'chat', tokens: 200, costUsd: 0.02, ...times },
          { name: 'answer', tokens: 0, costUsd: null, ...times },
        ],
        errorClusters: [],
      },
    },
    warnings: [],
  });
});

test('a finding names its traces and quotes its code', async () => {
  const analysis = await reviewTraces({
    texts: [tracesFile(SLOW, SLOW, SLOW)],
    changed: { 'app/crm.py': 'import mlflow\r\n\r\ndef crm(customer):\r\n    pass\r\n' },
  });
  expect(analysis?.findings).toEqual([
    {
      reviewType: 'mlflow',
      category: 'latency_issue',
      priority: 'P1',
      confidence: 85,
      file: 'app/crm.py',
      lines: [3, 3],
      title: 'crm is slow',
      description: '3 of 3 calls took longer than the limit of 5 s: p50 6 s, p95 6 s, p99 6 s.',
      suggestion: expect.stringContaining('mlflow.max_latency_ms'),
      evidence: 'def crm(customer):',
      traces: ['tr-1', 'tr-2', 'tr-3'],
      origin: { kind: 'traces', rule: 'slow-operation' },
    },
  ]);
});

test('limits and rules can be changed', async () => {
  const texts = [tracesFile(SLOW)];
  expect((await reviewTraces({ texts, settings: { max_latency_ms: 7000 } }))?.findings).toEqual([]);
  expect((await reviewTraces({ texts, disabledRules: ['slow-operation'] }))?.findings).toEqual([]);
});

test('masks a secret in an error and in the quoted code', async () => {
  const token = ['ghp', 'wWPw5k4aXcaT4fNP0UcnZwJUVFk6LO0pINUx'].join('_');
  const analysis = await reviewTraces({
    texts: [tracesFile(failure(`bad token ${token}`))],
    changed: { 'pay.py': `def pay(token="${token}"):\n` },
  });
  expect(analysis?.findings[0]?.evidence).toMatch(/^def pay/);
  expect(JSON.stringify(analysis)).not.toContain(token.slice(4));
});

test('says what it left out', async () => {
  const { info } = exportedTrace('tr-summary', { name: 'answer' });
  const running = { ...info, trace_id: 'tr-running', state: 'IN_PROGRESS' };
  const whole = tracesFile({ name: 'chat', tokens: 5 }, { name: 'oldest' });
  const texts = [JSON.stringify({ traces: [info, running] }), whole, whole, '{}'];
  const analysis = await reviewTraces({ texts, settings: { max_traces: 3 } });
  expect(analysis?.details.traceStats?.operations.map(({ name }) => name)).toEqual([
    'chat',
    'answer',
  ]);
  expect(analysis?.warnings.map((warning) => warning.split(/[.,] /)[0])).toEqual([
    't.json holds no traces',
    'There are more traces than mlflow.max_traces',
    'Left out 1 trace that had not finished.',
    '1 trace came without spans',
    '1 call recorded tokens but no cost',
  ]);
});

test('keeps spans whose parents are missing or form a cycle', async () => {
  const trace = exportedTrace('tr-1', { name: 'a', steps: [{ name: 'b' }, { name: 'c' }] });
  const parents = ['s2', 's1', 'gone'];
  trace.data.spans.forEach((span, index) => (span.parent_span_id = parents[index]));
  const analysis = await reviewTraces({ texts: [JSON.stringify(trace)] });
  expect(analysis?.details.traceStats?.operations.map(({ name }) => name).sort()).toEqual([
    'a',
    'b',
    'c',
  ]);
});

describe('finding the code', () => {
  const python = [
    '  File "C:\\srv\\shop\\pay.py", line 1, in pay\n    charge()',
    '  File "/venv/lib/python3.12/site-packages/bank/client.py", line 1, in charge\n    raise Error',
  ].join('\n');
  const node = 'Error: no\n    at pay (file:///srv/src/pay.ts:2:9)\n    at node:internal/main:1:1';
  const def = 'def crm():\n';

  test.each<[string, Step, TraceReview, string | null]>([
    [
      'a Python frame of ours whose line has moved',
      failure('no', python),
      { changed: { 'shop/pay.py': '\n\n    charge()\n', 'client.py': 'raise Error\n' } },
      'shop/pay.py:3',
    ],
    ['no frame whose line is gone', failure('no', python), { changed: { 'pay.py': 'x\n' } }, null],
    ['a Node frame', failure('no', node), { changed: { 'src/pay.ts': 'a\nb\n' } }, 'src/pay.ts:2'],
    [
      'a named span before a function',
      SLOW,
      { changed: { 'a.py': def, 'b.py': 'with mlflow.start_span(name="crm"):\n' } },
      'b.py:1',
    ],
    ['the caller', SLOW, { changed: { 'a.ts': 'const answer = async () => {};\n' } }, 'a.ts:1'],
    [
      'the changed one of two',
      SLOW,
      { unchanged: { 'a.py': def }, changed: { 'b.py': def } },
      'b.py:1',
    ],
    ['neither of two equals', SLOW, { changed: { 'a.py': def, 'b.py': def } }, null],
    ['no test or document', SLOW, { changed: { 'tests/a.py': def, 'a.md': def } }, null],
    ['no harm in a name like a pattern', { name: 'a(b[*\\', ms: 6000 }, {}, null],
  ])('takes %s', async (_name, step, files, location) => {
    const analysis = await reviewTraces({ ...files, texts: [tracesFile(step)] });
    expect(analysis?.findings.map(locationOf)).toEqual([location]);
  });
});

test('real traces show exactly the faults that were put in them', { tags: 'samples' }, async () => {
  const read = (path: string) => readFileSync(samplePath(`mlflow/${path}`), 'utf8');
  const truth: { trace_id: string; scenario: string }[] = JSON.parse(read('scenarios.json'));
  const scenarioOf = (id: string) => truth.find((trace) => trace.trace_id === id)?.scenario ?? id;
  const analysis = await reviewTraces({ texts: [read('rest/v3-batchGet.json')] });
  const findings = analysis?.findings.map(({ priority, category, traces }) =>
    [priority, category, ...new Set(traces.map(scenarioOf).sort())].join(' '),
  );
  expect(findings?.sort()).toEqual([
    'P1 error_pattern child_errors_trace_ok rate_limit_error',
    'P1 high_cost high_cost',
    'P2 error_pattern tool_timeout_error',
    'P2 inefficient_pattern repeated_identical_calls',
    'P2 latency_issue slow_span',
    'P2 missing_instrumentation llm_without_usage',
    'P2 missing_instrumentation root_only',
    'P2 missing_instrumentation untraced_gap',
  ]);
});
