import OpenAI from 'openai';
import type { Tokens } from '@/server/domain/runs/usage';
import type { Chat, ChatSetup, Turn } from './chat';
import type { Endpoint } from './endpoint';
import { parseJson } from './parse-answer';

export function openAiClient(endpoint: Endpoint): OpenAI {
  return new OpenAI({
    // Each value is given, so that the SDK takes none from this process's environment.
    apiKey: endpoint.key ?? 'none',
    adminAPIKey: null,
    organization: null,
    project: null,
    webhookSecret: null,
    baseURL: endpoint.baseUrl,
    maxRetries: 0,
    logLevel: 'off',
  });
}

function tokensOf(usage: OpenAI.CompletionUsage | undefined): Tokens | null {
  if (!usage) return null;
  const cacheRead = usage.prompt_tokens_details?.cached_tokens ?? 0;
  const input = (usage.prompt_tokens ?? 0) - cacheRead;
  return { input, output: usage.completion_tokens ?? 0, cacheRead, cacheWrite: 0 };
}

function turnOf({ finish_reason, message }: OpenAI.ChatCompletion.Choice): Turn {
  if (finish_reason === 'length') return { kind: 'too_large' };
  if (finish_reason === 'content_filter' || message.refusal) return { kind: 'refused' };
  const calls = (message.tool_calls ?? [])
    .filter((call) => call.type === 'function')
    .map(({ id, function: { name, arguments: input } }) => ({ id, name, input: parseJson(input) }));
  if (calls.length > 0) return { kind: 'tool_calls', calls };
  return { kind: 'answer', text: message.content ?? '' };
}

/** Not streamed: compatible servers differ most in how they stream tool calls and usage. */
export function openChat(endpoint: Endpoint, setup: ChatSetup): Chat {
  const client = openAiClient(endpoint);
  const messages: OpenAI.ChatCompletionMessageParam[] = [
    { role: 'system', content: setup.system },
    { role: 'user', content: [setup.context, setup.prompt].filter(Boolean).join('\n\n') },
  ];
  const tools = setup.tools.map(({ name, description, schema }): OpenAI.ChatCompletionTool => {
    return { type: 'function', function: { name, description, parameters: schema } };
  });
  const request = {
    model: endpoint.model,
    ...(tools.length > 0 && { tools }),
    ...(setup.answerSchema && {
      response_format: {
        type: 'json_schema',
        json_schema: { name: 'answer', schema: setup.answerSchema },
      },
    }),
  } satisfies Omit<OpenAI.ChatCompletionCreateParams, 'messages'>;

  return {
    async send(signal) {
      const completion = await client.chat.completions.create({ ...request, messages }, { signal });
      const choice = completion?.choices?.[0];
      if (!choice?.message) throw new Error('the response held no message');
      setup.onTokens(tokensOf(completion.usage));
      const turn = turnOf(choice);
      if (turn.kind === 'tool_calls' || choice.message.content) messages.push(choice.message);
      return turn;
    },
    addToolResults(results) {
      for (const { id, text, isError } of results) {
        messages.push({
          role: 'tool',
          tool_call_id: id,
          content: isError ? `Error: ${text}` : text,
        });
      }
    },
    addText: (text) => void messages.push({ role: 'user', content: text }),
  };
}
