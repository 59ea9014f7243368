import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { FixpointError } from '@/server/domain/errors';
import { MOST_REPORT_BYTES } from '@/server/domain/reviews/attachment';
import { samplePath } from '@/testing/samples';
import { exportedTrace, TRACE_START_MS, tracesFile } from '@/testing/traces';
import { readTraces } from './read-traces';

const read = (value: unknown) => readTraces('t.json', JSON.stringify(value));
const pairs = (values: Record<string, unknown>) =>
  Object.entries(values).map(([key, value]) => ({ key, value }));

const SPAN = {
  id: 's1',
  parentId: null,
  name: 'ask',
  type: 'CHAT_MODEL',
  startMs: 0,
  durationMs: 250,
  model: null,
  error: null,
  tokens: 30,
  costUsd: null,
  inputsHash: null,
  outputsHash: null,
};
const TRACE = {
  id: 'tr-1',
  name: 'ask',
  state: 'ok',
  startedAt: TRACE_START_MS,
  durationMs: 250,
  tokens: null,
  costUsd: null,
  spans: [SPAN],
};
const exported = exportedTrace('tr-1', { name: 'ask', ms: 250, tokens: 30 });

describe('containers', () => {
  const row = { trace_id: 'tr-1', trace: JSON.stringify(exported), state: 'OK' };
  const flat = { trace_id: 'tr-1', state: 'TraceState.OK', spans: exported.data.spans };
  const byColumn = (cells: object, wrap: (cell: unknown) => unknown) =>
    Object.fromEntries(Object.entries(cells).map(([name, cell]) => [name, wrap(cell)]));

  test.each([
    ['one trace', exported],
    ['a list', [exported]],
    ['a list of JSON strings', [JSON.stringify(exported)]],
    ['batchGet', { traces: [{ trace_info: exported.info, spans: exported.data.spans }] }],
    ['get', { trace: { trace_info: exported.info, spans: exported.data.spans } }],
    ['an artifact', exported.data],
    ['orient records', [row]],
    ['orient columns', byColumn(row, (cell) => ({ 0: cell }))],
    ['orient index', { 0: row }],
    ['orient split', { columns: Object.keys(row), index: [0], data: [Object.values(row)] }],
    ['orient table', { schema: { fields: [] }, data: [row] }],
    ['orient values', [Object.values(row)]],
    ['columns as lists', byColumn(row, (cell) => [cell])],
    ['a frame without its trace column', byColumn(flat, (cell) => ({ 7: cell }))],
  ])('reads %s', (_name, value) => {
    expect(read(value)).toEqual([TRACE]);
  });

  test('reads JSON Lines and joined files, with a byte order mark and CRLF', () => {
    const text = `\uFEFF${JSON.stringify(exported)}\r\n\r\n${JSON.stringify(exported, null, 2)}`;
    expect(readTraces('t.jsonl', text)).toEqual([TRACE, TRACE]);
  });

  test.each([[{}], [[]], [{ traces: [] }], [{ trace_id: {}, spans: {} }]])(
    'finds no traces in the empty result %j',
    (value) => expect(read(value)).toEqual([]),
  );
});

describe('schemas', () => {
  test('reads a search result of either version as a summary', () => {
    const usage = { 'mlflow.trace.tokenUsage': '{"input_tokens": 20, "output_tokens": 10}' };
    const tags = { 'mlflow.traceName': 'ask' };
    const v3 = { ...exported.info, execution_duration_ms: undefined, execution_duration: '0.250s' };
    const v2 = { request_id: 'tr-1', timestamp_ms: TRACE_START_MS, execution_time_ms: 250 };
    const traces = [
      { ...v3, trace_metadata: usage },
      { ...v2, status: 'OK', request_metadata: pairs(usage), tags: pairs(tags) },
    ];
    const summary = { ...TRACE, tokens: 30, spans: [] };
    expect(read({ traces })).toEqual([summary, summary]);
  });

  test('reads a version 2 span, with usage in the answer and the error in the status', () => {
    const span = {
      name: 'ask',
      context: { span_id: 's1', trace_id: 'tr-1' },
      parent_id: null,
      start_time: '1790000000000000000',
      end_time: '1790000000250000000',
      status_code: 'ERROR',
      status_message: 'ValueError: no answer',
      attributes: {
        'mlflow.spanType': '"CHAT_MODEL"',
        'mlflow.spanOutputs': '{"usage": {"prompt_tokens": 20, "completion_tokens": 10}}',
      },
    };
    const error = { type: 'ValueError', message: 'no answer', frames: [] };
    expect(read({ info: { request_id: 'tr-1' }, data: { spans: [span] } })).toEqual([
      { ...TRACE, state: 'error', spans: [{ ...SPAN, error, outputsHash: expect.any(String) }] },
    ]);
  });

  test('reads OpenTelemetry attribute lists', () => {
    const attributes = pairs({
      'mlflow.spanType': { string_value: 'CHAT_MODEL' },
      'mlflow.chat.tokenUsage': {
        kvlistValue: { values: pairs({ total_tokens: { intValue: '30' } }) },
      },
    });
    const spans = [{ ...exported.data.spans[0], attributes }];
    expect(read({ trace_info: exported.info, spans })).toEqual([TRACE]);
  });

  test('keeps every digit of nanosecond times and long ids, and allows NaN', () => {
    const span = (order: string) =>
      `{"trace_id": "t", "span_id": "${order}", "start_time_unix_nano": 1790000000000000129,
        "end_time_unix_nano": 1790000000000001129, "inputs": {"order": ${order}, "x": NaN}}`;
    const text = `{"spans": [${span('9007199254740992')}, ${span('9007199254740993')}]}`;
    const [first, second] = readTraces('t.json', text)[0]?.spans ?? [];
    expect(first?.durationMs).toBe(0.001);
    expect(first?.inputsHash).not.toBe(second?.inputsHash);
  });
});

describe('refusals', () => {
  const good = JSON.stringify(exported);
  test.each([
    [' \n', 'it is empty'],
    ['trace_id,state\ntr-1,OK', 'the value that starts on line 1 is not an object or an array'],
    [`${good}\n${good.slice(0, 99)}`, 'the value that starts on line 2 is never closed'],
    ["{'trace_id': 1}", 'the value that starts on line 1 is not valid JSON'],
    ['['.repeat(100_000), 'the value that starts on line 1 is nested more than 256 levels deep'],
    ['{"name": "my-package"}', 'it holds something other than MLflow traces'],
    [JSON.stringify(exported.data.spans), 'it holds something other than MLflow traces'],
    [`${good}\n\n{"level": "info"}`, 'on line 3, it holds something other than MLflow traces'],
    ['{"spans": [{"span_id": "a"}]}', 'a span has no start time in nanoseconds'],
    [good.replace('"OK"', '"FINE"'), 'a trace has a state other than OK, ERROR or IN_PROGRESS'],
    [good.replace(':250', ':"4 min"'), 'a trace has a duration that is neither milliseconds'],
  ])('refuses bad text %#', (text, cause) => {
    expect(() => readTraces('t.json', text)).toThrow(`Cannot read t.json: ${cause}`);
  });

  test('refuses a file over the size limit', () => {
    expect(() => readTraces('t.json', ' '.repeat(MOST_REPORT_BYTES.traces + 1))).toThrow(
      new FixpointError(
        'bad_input',
        't.json has 201 MB, and a report may have 200. Export fewer traces.',
      ),
    );
  });
});

describe('properties', () => {
  test('names, times and tokens survive whatever the inputs hold', () => {
    const step = fc.record({
      name: fc.string({ minLength: 1, unit: 'grapheme' }),
      ms: fc.nat(1e7),
      tokens: fc.integer({ min: 1 }),
      inputs: fc.jsonValue(),
    });
    fc.assert(
      fc.property(fc.array(step, { minLength: 1 }), (steps) => {
        const spans = readTraces('t.json', tracesFile(...steps)).flatMap((trace) => trace.spans);
        expect(spans.map((span) => [span.name, span.durationMs, span.tokens])).toEqual(
          steps.map(({ name, ms, tokens }) => [name, ms, tokens]),
        );
      }),
    );
  });

  test('any text is read or refused as bad input', () => {
    const good = JSON.stringify(exported);
    const key = fc.constantFrom(...(good.match(/\w+(?=":)/g) ?? []), 'trace', 'traces', 'columns');
    const damaged = fc
      .tuple(fc.nat(good.length), fc.nat(9), fc.string())
      .map(([at, cut, text]) => good.slice(0, at) + text + good.slice(at + cut));
    const reshaped = fc.anything({ key }).map((value) => JSON.stringify(value) ?? '');
    fc.assert(
      fc.property(fc.oneof(damaged, reshaped), (text) => {
        try {
          expect(readTraces('t.json', text)).toBeInstanceOf(Array);
        } catch (error) {
          expect(error).toMatchObject({ kind: 'bad_input' });
        }
      }),
      { numRuns: 1000 },
    );
  });
});

test('the export, the API and the artifact of a real trace agree', { tags: 'samples' }, () => {
  const [exportedFile, answer, artifact] = [
    'export/trace-error.json',
    'rest/v3-get/rate_limit_error.json',
    'rest/artifact/rate_limit_error.json',
  ].map((path) => readTraces(path, readFileSync(samplePath(`mlflow/${path}`), 'utf8')));
  expect(exportedFile?.[0]?.spans.map(({ error }) => error?.type)).toEqual([
    'RateLimitError',
    'RateLimitError',
  ]);
  expect(answer).toEqual(exportedFile);
  expect(artifact?.[0]?.spans).toEqual(exportedFile?.[0]?.spans);
});
