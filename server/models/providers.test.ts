import type Anthropic from '@anthropic-ai/sdk';
import { describe, expect, test } from 'vitest';
import * as z from 'zod';
import type { Tool } from '@/server/agents/model';
import type { Environment } from '@/server/platform/environment';
import { modelForTest } from '@/testing/review-branch';
import { call } from '@/testing/scripted-fixer';
import type { Reply, Script } from '@/testing/scripted-model';
import { everyProviderAt, MODEL_OF_EACH_API, settingsFor } from '@/testing/scripted-providers';
import { workContext } from '@/testing/work-context';
import { endpointOf } from './endpoint';
import { RefusedError, TooLargeError } from './model-errors';
import { priceOf } from './prices';

const OK = { answer: { sum: 3 } };
const BEDROCK = 'bedrock/global.anthropic.claude-opus-5-5';

/** Text of about that many tokens. */
const words = (tokens: number) => 'sum '.repeat(tokens);

const lookUp: Tool<{ tokens: number }> = {
  name: 'look_up',
  description: 'Looks up.',
  input: z.object({ tokens: z.number() }),
  run: async ({ tokens }) => words(tokens),
};
const afterLookUp =
  (tokens: number): Script =>
  ({ turn }) =>
    turn === 0 ? { ...call('look_up', { tokens }), thinkingTokens: 10 } : OK;

interface Options {
  env?: Environment;
  contextTokens?: number;
}

async function talk(id: string, script: Script, { env, contextTokens }: Options = {}) {
  const server = await modelForTest(script);
  const { models, providers } = settingsFor(id, server.url);
  const context = workContext('.', {
    env: { ...everyProviderAt(server.url), ...env },
    config: {
      models,
      providers: providers.map((one) => ({ ...one, context_tokens: contextTokens })),
    },
  });
  const [model] = context.models.for('review');
  const ask = (prompt = '1 + 2') =>
    model!.converse({
      system: 'Add.',
      prompt,
      tools: [lookUp],
      answer: z.object({ sum: z.number() }),
      signal: context.signal,
    });
  const failure = (prompt?: string) => ask(prompt).then(null, (error: unknown) => error);
  return { requests: server.requests, ask, failure, meter: context.meter };
}

describe.each(MODEL_OF_EACH_API)('%s', (id, api) => {
  test('has its tools and the schema at once, and pays for its thinking', async () => {
    const { requests, ask, meter } = await talk(id, afterLookUp(1));
    expect(await ask()).toEqual({ sum: 3 });
    expect(requests).toMatchObject([
      { api, tools: ['look_up'], model: id.split('/').at(-1) },
      { api, toolResults: [{ text: 'sum ' }] },
    ]);
    const { system, body } = requests[0]!;
    const shown = ['anthropic', 'responses'].includes(api) ? JSON.stringify(body) : system;
    expect(shown).toContain('"properties":{"sum":{"type":"number"}}');
    expect(meter.spent()).toMatchObject({ calls: 2, outputTokens: 12 + 10 + 5 });
  });

  test('comes through a broken stream, and an answer that is only thinking', async () => {
    const replies: Reply[] = [{ status: 503 }, { text: '', thinkingTokens: 10 }, OK];
    if (api === 'bedrock') replies.unshift({ fault: 'broken' });
    const { ask } = await talk(id, () => replies.shift());
    expect(await ask()).toEqual({ sum: 3 });
  });

  test("gives the provider's own words for an error and for a refusal", async () => {
    const replies = [{ status: 400, message: 'No such region' }, { refusal: 'It is malware.' }];
    const { failure } = await talk(id, () => replies.shift());
    expect(String(await failure())).toContain('(HTTP 400: No such region)');
    const refusal = await failure();
    expect(refusal).toBeInstanceOf(RefusedError);
    expect(String(refusal)).toMatch(/refused to answer \((cyber: )?It is malware\.\)/);
  });
});

describe('signing in', () => {
  const signed = /^AWS4-HMAC-SHA256 Credential=scripted-access-id\/\d+\/eu-west-1\/bedrock\//;

  test.each([
    [
      'claude-opus-5-5',
      { ANTHROPIC_API_KEY: '', ANTHROPIC_AUTH_TOKEN: 'a-token' },
      /^Bearer a-token$/,
    ],
    [BEDROCK, {}, signed],
    ['bedrock/eu.anthropic.claude-haiku-4-5-20251001-v1:0', {}, signed],
    [BEDROCK, { AWS_BEARER_TOKEN_BEDROCK: 'a-token' }, /^Bearer a-token$/],
    ['vertex/claude-opus-5-5', {}, /^Bearer scripted-google-token$/],
  ])("%s with %j sends no other provider's key", async (id, env, authorization) => {
    const { requests, ask } = await talk(id, () => OK, { env });
    await ask();
    expect(requests[0]?.headers.authorization).toMatch(authorization);
    expect(JSON.stringify(requests[0]?.headers)).not.toContain('scripted-model-key');
  });

  test("a cloud's region alone asks for no model, and its absence is named", () => {
    const modelsOf = (id: string, env: Environment) =>
      workContext('.', { env, config: settingsFor(id, '') }).models.for('review');
    expect(modelsOf('gpt-test', { AWS_REGION: 'eu-west-1' })).toEqual([]);
    expect(() => modelsOf(BEDROCK, { OPENAI_API_KEY: 'k' })).toThrow('needs AWS_REGION');
  });
});

test("Bedrock's cache mark moves along with the conversation", async () => {
  const { requests, ask } = await talk(BEDROCK, afterLookUp(1));
  await ask();
  const messages = requests[1]?.body.messages as object[];
  const marked = messages.map((message) => JSON.stringify(message).includes('cache_control'));
  expect(marked).toEqual([false, false, true]);
});

describe("OpenAI's two APIs", () => {
  test.each([
    ['gpt-4.1', undefined, 'responses'],
    ['gpt-4.1', 'https://eu.api.openai.com/v1', 'responses'],
    ['gpt-5.4', 'http://127.0.0.1:8000/v1', 'chat'],
    ['openai/gpt-6-sol', 'http://127.0.0.1:8000/v1', 'responses'],
    ['openai/bedrock/claude', 'http://127.0.0.1:8000/v1', 'chat'],
  ])('%s at %s goes by %s', (id, OPENAI_BASE_URL, protocol) => {
    expect(endpointOf(id, { providers: [] }, { OPENAI_BASE_URL })).toMatchObject({ protocol });
  });

  test('OpenAI stores nothing, and gets its reasoning back', async () => {
    const { requests, ask } = await talk('gpt-5.6-sol', afterLookUp(1));
    await ask();
    expect(requests[1]?.body).toMatchObject({
      store: false,
      input: [{ role: 'user' }, { encrypted_content: 'sealed' }, { name: 'look_up' }, {}],
    });
  });

  test('a gateway without the Responses API is asked by chat completions', async () => {
    const { requests, ask } = await talk('gpt-6-sol', (request) =>
      request.api === 'responses'
        ? { status: 404, body: { detail: 'Not Found' } }
        : afterLookUp(1)(request),
    );
    expect(await ask()).toEqual({ sum: 3 });
    expect(requests.map(({ api }) => api)).toEqual([
      'responses',
      'chat-completions',
      'chat-completions',
    ]);
  });
});

describe('a prompt that does not fit', () => {
  test.each([
    ['by far', 9000, 0, /the server cut a prompt of over 8,0\d\d tokens to 4,096/],
    ['by a little', 4100, 0, /the server cut the prompt to 4,096 tokens/],
    ["once a tool's result pushes the diff out", 1500, 3000, /the server cut a prompt of over/],
  ])('is no answer when Ollama cuts it %s', async (_how, prompt, result, reason) => {
    const { failure } = await talk('ollama-4096/coder', result ? afterLookUp(result) : () => OK);
    const error = await failure(words(prompt));
    expect(error).toBeInstanceOf(TooLargeError);
    expect(String(error)).toMatch(reason);
  });

  test('is not suspected of one that only happens to have a round size', async () => {
    const { requests, ask } = await talk('ollama/coder', () => OK);
    await ask('');
    expect(await ask(words(4096 - requests[0]!.inputTokens))).toEqual({ sum: 3 });
    expect(requests.slice(1).map(({ inputTokens }) => inputTokens > 4096)).toEqual([false, true]);
  });

  test('is not sent, if the provider states its context', async () => {
    const { requests, ask, failure } = await talk('ollama/coder', () => OK, {
      contextTokens: 4096,
    });
    expect(String(await failure(words(4000)))).toContain('and context_tokens is 4096');
    expect(requests).toEqual([]);
    expect(await ask(words(2000))).toEqual({ sum: 3 });
  });

  test.each(['llama.cpp-2000/coder', 'vllm-2000/coder'])(
    'is known by the error of %s',
    async (id) => {
      const { failure } = await talk(id, () => OK);
      expect(await failure(words(3000))).toBeInstanceOf(TooLargeError);
    },
  );
});

describe('an error that no retry can mend', () => {
  const [TOO_LARGE, SPENT, REFUSED] = [
    'did not fit',
    'reached a spending limit',
    'refused to answer',
  ];
  const error = (message: string, more = {}) => ({ error: { message, ...more } });
  const daily = { details: [{ violations: [{ quotaId: 'GenerateRequestsPerDayPerProject' }] }] };

  test.each([
    ['claude-opus-5-5', 400, error('prompt is too long: 1000001 tokens'), TOO_LARGE],
    [BEDROCK, 400, { message: 'Input is too long for requested model.' }, TOO_LARGE],
    ['gpt-5.6-sol', 400, error('Input tokens exceed the configured limit'), TOO_LARGE],
    ['gpt-test', 429, error('Request too large for gpt-test on tokens per min'), TOO_LARGE],
    ['gemini-x', 400, [error('The input exceeds the maximum number of tokens')], TOO_LARGE],
    ['llama.cpp/coder', 500, error('Context size has been exceeded.'), TOO_LARGE],
    ['gpt-test', 200, error('The maximum context length is 8192', { code: 400 }), TOO_LARGE],
    [
      'claude-opus-5-5',
      429,
      error('No.', { details: { error_code: 'enforced_spend_limit_reached' } }),
      SPENT,
    ],
    ['claude-opus-5-5', 400, error('You have reached your specified API usage limits'), SPENT],
    [BEDROCK, 429, { message: 'Too many tokens per day, please wait.' }, SPENT],
    ['gpt-5.6-sol', 429, error('You exceeded your quota', { code: 'insufficient_quota' }), SPENT],
    ['gemini-x', 429, [error('You exceeded your quota', daily)], SPENT],
    ['gpt-test', 402, error('Insufficient credits'), SPENT],
    ['gpt-test', 400, error('The prompt was filtered', { code: 'content_filter' }), REFUSED],
    ['vllm/coder', 422, { detail: [{ msg: 'Field required' }] }, '(HTTP 422: Field required)'],
    [
      'ollama/coder',
      400,
      { error: 'does not support tools' },
      '(HTTP 400: does not support tools)',
    ],
    [
      BEDROCK,
      403,
      { Message: 'Not scripted-aws-secret' },
      '403: Not [AWS_SECRET_ACCESS_KEY]). Sign in',
    ],
  ])('%s, %i %j', async (id, status, body, said) => {
    const { requests, failure } = await talk(id, () => ({ status, body }));
    expect(String(await failure())).toContain(said);
    expect(requests).toHaveLength(1);
  });

  test.each([
    ['gemini-x', 'You exceeded your current quota, please check your plan and billing details.'],
    [BEDROCK, 'Too many tokens, please wait before trying again.'],
  ])("is not %s's limit for a minute", async (id, message) => {
    const replies = [{ status: 429, message }, OK];
    const { ask } = await talk(id, () => replies.shift());
    expect(await ask()).toEqual({ sum: 3 });
  });
});

describe('prices', () => {
  const outputPrice = (id: string, region?: string) => priceOf(id, { prices: [] }, region)?.output;
  type Listed<Name> = Name extends string ? (string extends Name ? never : Name) : never;

  test('cover every model that the SDK lists', () => {
    // The compiler refuses this table once the SDK lists another model.
    const expected: Record<Listed<Anthropic.Model>, number> = {
      'claude-fable-5-2': 40,
      'claude-mythos-5-2': 40,
      'claude-fable-5-1': 50,
      'claude-mythos-5-1': 50,
      'claude-fable-5': 50,
      'claude-mythos-5': 50,
      'claude-opus-5-6': 20,
      'claude-opus-5-5': 20,
      'claude-opus-5': 25,
      'claude-opus-4-8': 25,
      'claude-opus-4-7': 25,
      'claude-opus-4-6': 25,
      'claude-opus-4-5': 25,
      'claude-opus-4-5-20251101': 25,
      'claude-sonnet-5-6': 10,
      'claude-sonnet-5-5': 10,
      'claude-sonnet-5': 10,
      'claude-sonnet-4-6': 15,
      'claude-haiku-5-5': 0.5,
      'claude-haiku-4-5': 5,
      'claude-haiku-4-5-20251001': 5,
    };
    const names = Object.keys(expected);
    expect(Object.fromEntries(names.map((name) => [name, outputPrice(name)]))).toEqual(expected);
  });

  test.each([
    [BEDROCK, 'eu-west-1', 20],
    ['bedrock/anthropic.claude-opus-5-5', 'eu-west-1', 22],
    ['bedrock/us.anthropic.claude-haiku-4-5-20251001-v1:0', 'us-east-1', 5.5],
    ['vertex/claude-haiku-4-5@20251001', 'global', 5],
    ['vertex/claude-opus-5-5', 'eu', 22],
  ])('of %s in %s follow its routing', (id, region, output) => {
    expect(outputPrice(id, region)).toBeCloseTo(output);
  });

  test.each(['claude-opus-5-7', 'ollama/claude-opus-5-5', 'bedrock/arn:aws:bedrock:profile/x'])(
    'are not guessed for %s',
    (id) => expect(outputPrice(id)).toBeUndefined(),
  );
});
