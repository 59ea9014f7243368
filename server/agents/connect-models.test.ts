import { describe, expect, test, vi } from 'vitest';
import * as z from 'zod';
import { FixpointError } from '@/server/domain/errors';
import { modelWarnings } from '@/server/models/catalogue';
import { priceOf, usageOf } from '@/server/models/prices';
import { modelForTest } from '@/testing/review-branch';
import type { Script } from '@/testing/scripted-model';
import { workContext, type ContextOptions } from '@/testing/work-context';
import type { Tool } from './model';

const OK = { answer: { sum: 3 } };
const lookUp: Tool<{ path: string }> = {
  name: 'look_up',
  description: 'Looks up.',
  input: z.object({ path: z.string() }),
  async run({ path }) {
    if (path === 'gone') throw new FixpointError('not_found', 'It is gone.');
    return `found ${path}`;
  },
};

async function talk(id: string, script: Script, { config, signal }: ContextOptions = {}) {
  const server = await modelForTest(script);
  const env = { ...server.env, ...server.openAiEnv };
  const context = workContext('.', {
    env,
    signal,
    config: { models: { review: [id], fix: [id] }, ...config },
  });
  const [model] = context.models.for('review');
  const ask = () =>
    model!.converse({
      system: 'Add.',
      context: 'Shared.',
      prompt: '1 + 2',
      tools: [lookUp],
      answer: z.object({ sum: z.number() }),
      signal: context.signal,
    });
  return { server, ask, meter: context.meter, host: new URL(server.url).host };
}

describe.each([
  ['claude-opus-5-5', 'ANTHROPIC_API_KEY', 'max_tokens', 'refusal'],
  ['gpt-test', 'OPENAI_API_KEY', 'length', 'content_filter'],
  ['gpt-5.6-sol', 'OPENAI_API_KEY', 'max_output_tokens', 'content_filter'],
])('%s', (id, keyName, tooLong, refusal) => {
  test('runs tools, hands their errors back, and meters every call', async () => {
    const toolCalls = [
      { name: 'look_up', input: { path: 'a' } },
      { name: 'look_up', input: { path: 'gone' } },
      { name: 'look_up', input: {} },
      { name: 'shell', input: {} },
    ];
    const { server, ask, meter } = await talk(id, ({ turn }) => (turn === 0 ? { toolCalls } : OK));
    expect(await ask()).toEqual({ sum: 3 });
    expect(server.requests[1]?.toolResults).toEqual([
      { text: 'found a', isError: false },
      { text: expect.stringContaining('It is gone.'), isError: true },
      { text: expect.stringContaining('at path'), isError: true },
      { text: expect.stringContaining('Use one of: look_up.'), isError: true },
    ]);
    const inputTokens = server.requests.reduce((sum, request) => sum + request.inputTokens, 0);
    expect(meter.spent()).toMatchObject({ calls: 2, inputTokens });
  });

  test('comes through a rate limit, an overload and a broken connection', async () => {
    const replies = [{ fault: 'broken' as const }, { status: 429 }, { status: 529 }, OK];
    const { ask } = await talk(id, () => replies.shift());
    expect(await ask()).toEqual({ sum: 3 });
  });

  test('gives a malformed answer one chance to be corrected', async () => {
    const fenced = { text: 'Here:\n```json\n{"sum": 3}\n```' };
    const { server, ask } = await talk(id, ({ turn }) =>
      turn ? fenced : { answer: { sum: 'x' } },
    );
    expect(await ask()).toEqual({ sum: 3 });
    expect(server.requests[1]?.prompt).toContain('it did not fit the schema');
  });

  test.each([
    [{ status: 401 }, 1, `refused the key for ${id} (HTTP 401). Set ${keyName} to a valid key`],
    [{ status: 404 }, 1, `does not know the model ${id}`],
    [{ status: 429 }, 4, `${id} is rate limited (HTTP 429: Scripted error). Retry later`],
    [{ status: 529 }, 4, `${id} is overloaded or down (HTTP 529: Scripted error).`],
    [{ status: 400, message: 'Bad scripted-model-key' }, 1, '(HTTP 400: Bad [key])'],
    [{ text: 'Looks good!' }, 2, `${id} gave no usable answer in two tries: it was not JSON.`],
    [{ text: '' }, 2, `${id} gave no usable answer in two tries: it was empty.`],
    [{ ...OK, stopReason: tooLong }, 1, `The work did not fit ${id}'s limits.`],
    [{ ...OK, stopReason: refusal }, 1, `${id} refused to answer`],
    [{ toolCalls: [{ name: 'look_up', input: { path: 'a' } }] }, 50, 'gave no answer in 50 turns'],
  ])('explains %j', async (reply, calls, message) => {
    const { server, ask } = await talk(id, () => reply);
    const error = await ask().catch((thrown: unknown) => thrown);
    expect(error).toBeInstanceOf(FixpointError);
    expect(error).toMatchObject({ message: expect.stringContaining(message) });
    expect(server.requests).toHaveLength(calls);
  });

  test('times out on a stall', async () => {
    const { ask } = await talk(id, () => ({ fault: 'stall' }), { config: { timeout_seconds: 1 } });
    await expect(ask()).rejects.toThrow(
      `${id} timed out after 1 second. Retry, or raise timeout_seconds.`,
    );
  });

  test("rejects with the caller's reason when cancelled", async () => {
    const cancel = new AbortController();
    const stall: Script = () => {
      cancel.abort(new Error('Cancelled'));
      return { fault: 'stall' };
    };
    const { ask } = await talk(id, stall, { signal: cancel.signal });
    await expect(ask()).rejects.toThrow('Cancelled');
  });

  test("takes nothing from this process's environment", async () => {
    for (const name of [keyName, 'ANTHROPIC_AUTH_TOKEN', 'OPENAI_ADMIN_KEY', 'OPENAI_ORG_ID']) {
      vi.stubEnv(name, 'from-the-process');
    }
    const { server, ask } = await talk(id, () => OK);
    await ask().finally(() => vi.unstubAllEnvs());
    const headers = JSON.stringify(server.requests[0]?.headers);
    expect(headers).toContain('scripted-model-key');
    expect(headers).not.toContain('from-the-process');
  });
});

test('asks Anthropic for a streamed, cached, structured answer', async () => {
  const { server, ask } = await talk('claude-opus-5-5', () => OK);
  await ask();
  const cache_control = { type: 'ephemeral' };
  const content = [
    { type: 'text', text: 'Shared.', cache_control },
    { type: 'text', text: '1 + 2' },
  ];
  const schema = {
    type: 'object',
    properties: { sum: { type: 'number' } },
    required: ['sum'],
    additionalProperties: false,
  };
  expect(server.requests[0]?.body).toEqual({
    model: 'claude-opus-5-5',
    max_tokens: 32_000,
    stream: true,
    cache_control,
    system: [{ type: 'text', text: 'Add.', cache_control }],
    messages: [{ role: 'user', content }],
    tools: [expect.objectContaining({ name: 'look_up' })],
    output_config: { format: { type: 'json_schema', schema } },
  });
});

describe('cost', () => {
  test('follows the list price, and is unknown without one', async () => {
    const [listed, unlisted] = [await talk('claude-opus-5-5', () => OK), await talk('x', () => OK)];
    await Promise.all([listed.ask(), unlisted.ask()]);
    const { inputTokens, outputTokens, costUsd } = listed.meter.spent();
    expect(costUsd).toBeCloseTo((inputTokens * 4 + outputTokens * 20) / 1e6, 10);
    expect(unlisted.meter.spent().costUsd).toBeNull();
  });

  test.each([
    ['claude-opus-5-6', 4, 20],
    ['claude-sonnet-5-6', 2, 10],
    ['claude-haiku-5-5', 0.1, 0.5],
    ['anthropic/claude-opus-5-5', 4, 20],
  ])('is known for %s', async (id, input, output) => {
    const { ask, meter } = await talk(id, () => OK);
    await ask();
    const { inputTokens, outputTokens, costUsd } = meter.spent();
    expect(costUsd).toBeCloseTo((inputTokens * input + outputTokens * output) / 1e6, 10);
  });

  test.each([
    [50_000, 0.006],
    [50_001, 0.0300005],
  ])("of Haiku follows the prompt's length, cached or not (%i)", (input, costUsd) => {
    const price = priceOf('claude-haiku-5-5', { prices: [] });
    const tokens = { input, cacheRead: 50_000, cacheWrite: 0, output: 1000 };
    expect(usageOf(tokens, price).costUsd).toBeCloseTo(costUsd, 10);
  });

  test('is unknown when the provider counts no tokens, unless the model is free', () => {
    const priced = (output: number) => priceOf('x', { prices: [{ model: 'x', input: 0, output }] });
    expect(usageOf(null, priced(5))).toMatchObject({ calls: 1, costUsd: null });
    expect(usageOf(null, priced(0))).toMatchObject({ calls: 1, costUsd: 0 });
  });

  test('stops at the budget', async () => {
    const config = { budget_usd: 1, prices: [{ model: 'x', input: 0, output: 100_000 }] };
    const { server, ask } = await talk('x', () => OK, { config });
    await ask();
    await ask();
    await expect(ask()).rejects.toThrow('The budget of $1 does not cover another call to x');
    expect(server.requests).toHaveLength(2);
  });

  test('spends nothing under a budget when the price is unknown', async () => {
    const { server, ask } = await talk('x', () => OK, { config: { budget_usd: 1 } });
    await expect(ask()).rejects.toThrow(
      'budget_usd cannot be kept, because the price of x is unknown.',
    );
    expect(server.requests).toEqual([]);
  });
});

describe('choosing models', () => {
  const models = { review: ['o3', 'gemini-2.5-pro'], fix: ['claude-3-opus'] };

  test('there are none without a key for them', () => {
    expect(workContext('.', { config: { models } }).models.for('review')).toEqual([]);
    expect(workContext('.', { env: { OPENAI_API_KEY: 'k' } }).models.for('review')).toEqual([]);
  });

  test('a named model is never dropped or replaced', () => {
    const context = workContext('.', { config: { models }, env: { OPENAI_API_KEY: 'k' } });
    expect(() => context.models.for('review')).toThrow(
      'The model gemini-2.5-pro needs GEMINI_API_KEY, which is not set.',
    );
  });

  test("a configured provider gets its own model's name, and no other provider's key", async () => {
    const local = await modelForTest(() => OK);
    const providers = [{ name: 'ollama', base_url: `${local.url}/v1` }];
    const { ask } = await talk('ollama/team/coder:7b', () => OK, { config: { providers } });
    await ask();
    expect(local.requests).toMatchObject([
      { model: 'team/coder:7b', headers: { authorization: 'Bearer none' } },
    ]);
  });

  test("a retired model is known under its provider's name too", () => {
    expect(modelWarnings({ models: { review: ['openai/o3'], fix: ['ollama/o3'] } })).toEqual([
      'The model openai/o3 is reported to be retired. Name a current one in models.review.',
    ]);
  });

  test('retired models are warned of', () => {
    expect(modelWarnings({ models })).toEqual([
      'The model o3 is reported to be retired. Name a current one in models.review.',
      'The model gemini-2.5-pro is reported to be retired. Name a current one in models.review.',
      'The model claude-3-opus is retired. Name a current one in models.fix.',
    ]);
  });
});
