import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { samplePath } from '@/testing/samples';
import { ClaudeStream, parseClaudeLine } from './claude-stream';

const LINES = [
  { type: 'system', subtype: 'init', cwd: '/repo', model: 'm', session_id: 's' },
  {
    type: 'assistant',
    message: {
      content: [{ type: 'thinking' }, { type: 'tool_use', id: 't', name: 'Read', input: { a: 1 } }],
    },
  },
  {
    type: 'user',
    message: {
      content: [{ type: 'tool_result', tool_use_id: 't', content: [{ type: 'text', text: 'é' }] }],
    },
  },
  { type: 'assistant', parent_tool_use_id: 'task', message: { content: 'Done.' } },
  { type: 'something_new' },
  {
    type: 'result',
    subtype: 'success',
    is_error: true,
    api_error_status: 400,
    result: 'Bad',
    num_turns: 2,
    usage: { input_tokens: 5, cache_read_input_tokens: 3 },
  },
];
const TEXT = LINES.map((line) => JSON.stringify(line)).join('\r\n');

function read(...chunks: string[]) {
  const stream = new ClaudeStream();
  return [...chunks.flatMap((chunk) => stream.push(chunk)), ...stream.end()];
}

it('reads the events it knows and passes over the rest', () => {
  const main = { sessionId: null, subagent: null };
  expect(read(`\uFEFF${TEXT}`)).toEqual([
    { kind: 'init', cwd: '/repo', model: 'm', sessionId: 's', subagent: null },
    { kind: 'tool_use', id: 't', name: 'Read', input: { a: 1 }, ...main },
    { kind: 'tool_result', id: 't', text: 'é', failed: false, ...main },
    { kind: 'text', text: 'Done.', sessionId: null, subagent: 'task' },
    {
      kind: 'result',
      subtype: 'success',
      failed: true,
      text: 'Bad',
      apiError: { status: 400 },
      deniedTools: [],
      usage: { calls: 2, inputTokens: 8, cachedTokens: 3, outputTokens: 0, costUsd: null },
      ...main,
    },
  ]);
});

it('reports a broken or overlong line, and goes on', () => {
  const events = read('{"type":\n', 'x'.repeat(2 ** 24 + 1), 'x\n', JSON.stringify(LINES[0]));
  expect(events.map(({ kind }) => kind)).toEqual(['unreadable', 'unreadable', 'init']);
});

it('gives the same events wherever the stream is cut', () => {
  fc.assert(
    fc.property(fc.nat(TEXT.length), (cut) => {
      expect(read(TEXT.slice(0, cut), TEXT.slice(cut))).toEqual(read(TEXT));
    }),
  );
});

it('reads a line whatever one of its fields holds', () => {
  const field = fc.constantFrom('message', 'usage', 'errors', 'session_id', 'permission_denials');
  fc.assert(
    fc.property(fc.constantFrom(...LINES), field, fc.jsonValue(), (line, name, value) => {
      const kinds = parseClaudeLine(JSON.stringify({ ...line, [name]: value })).map(
        ({ kind }) => kind,
      );
      expect(kinds).not.toContain('unreadable');
    }),
  );
});

it.each([
  ['normal', { failed: false, apiError: null }],
  ['api-error', { failed: true, apiError: { status: 400 } }],
  ['max-turns', { failed: true, apiError: null, text: 'Reached maximum number of turns (2)' }],
  ['permission-denied', { failed: false, deniedTools: ['Edit', 'Write', 'Bash'] }],
])('reads the recorded %s run', { tags: 'samples' }, (name, result) => {
  const events = read(readFileSync(samplePath(`claude-code/${name}.jsonl`), 'utf8'));
  expect(events.filter(({ kind }) => kind === 'unreadable')).toEqual([]);
  expect(events.at(-1)).toMatchObject(result);
});
