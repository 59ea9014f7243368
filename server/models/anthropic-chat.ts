import Anthropic from '@anthropic-ai/sdk';
import { transformJSONSchema } from '@anthropic-ai/sdk/lib/transform-json-schema';
import type { Tokens } from '@/server/domain/runs/usage';
import type { Chat, ChatSetup, Turn } from './chat';
import type { Endpoint } from './endpoint';

const MAX_OUTPUT_TOKENS = 32_000;
// The API sends pings while the model thinks, so this much silence is a dead connection.
const STALL_MS = 90_000;
const CACHED = { cache_control: { type: 'ephemeral' } } as const;

export function anthropicClient(endpoint: Endpoint): Anthropic {
  return new Anthropic({
    // A key given here, even an empty one, stops the SDK from looking for credentials itself.
    apiKey: endpoint.key ?? '',
    baseURL: endpoint.baseUrl,
    webhookKey: null,
    maxRetries: 0,
    streamIdleTimeout: STALL_MS,
    logLevel: 'off',
    openTelemetry: false,
  });
}

function tokensOf(usage: Partial<Anthropic.Usage> = {}): Tokens {
  return {
    input: usage.input_tokens ?? 0,
    output: usage.output_tokens ?? 0,
    cacheRead: usage.cache_read_input_tokens ?? 0,
    cacheWrite: usage.cache_creation_input_tokens ?? 0,
  };
}

function turnOf({ stop_reason, content }: Anthropic.Message): Turn {
  switch (stop_reason) {
    case 'max_tokens':
    case 'model_context_window_exceeded':
      return { kind: 'too_large' };
    case 'refusal':
      return { kind: 'refused' };
    case 'pause_turn':
      return { kind: 'paused' };
    case 'tool_use':
    case 'end_turn':
    case 'stop_sequence': {
      const calls = content.filter((block) => block.type === 'tool_use');
      if (calls.length > 0) return { kind: 'tool_calls', calls };
      const texts = content.filter((block) => block.type === 'text');
      return { kind: 'answer', text: texts.map((block) => block.text).join('') };
    }
    default:
      throw new Error(`the answer ended with ${stop_reason ?? 'no stop reason'}`);
  }
}

export function openChat(endpoint: Endpoint, setup: ChatSetup): Chat {
  const client = anthropicClient(endpoint);
  const shared = setup.context ? [{ type: 'text' as const, text: setup.context, ...CACHED }] : [];
  const messages: Anthropic.MessageParam[] = [
    { role: 'user', content: [...shared, { type: 'text', text: setup.prompt }] },
  ];
  const tools = setup.tools.map(({ name, description, schema }): Anthropic.Tool => {
    return { name, description, input_schema: { ...schema, type: 'object' } };
  });
  const request = {
    model: endpoint.model,
    max_tokens: MAX_OUTPUT_TOKENS,
    system: [{ type: 'text', text: setup.system, ...CACHED }],
    ...(tools.length > 0 && { tools }),
    ...(setup.answerSchema && {
      output_config: {
        format: { type: 'json_schema', schema: transformJSONSchema(setup.answerSchema) },
      },
    }),
    // At the top level, this moves a cache mark along with the growing conversation.
    ...CACHED,
  } satisfies Omit<Anthropic.MessageCreateParams, 'messages'>;

  return {
    async send(signal) {
      const stream = client.messages.stream({ ...request, messages }, { signal });
      let billed: Anthropic.Message | undefined;
      stream.on('streamEvent', (_event, soFar) => (billed = soFar));
      try {
        const message = await stream.finalMessage();
        const turn = turnOf(message);
        const isEmpty = turn.kind === 'answer' && turn.text.trim() === '';
        // The API refuses a conversation that holds an empty turn.
        if (!isEmpty) messages.push({ role: 'assistant', content: message.content });
        return turn;
      } finally {
        if (billed) setup.onTokens(tokensOf(billed.usage));
      }
    },
    addToolResults(results) {
      const content = results.map(({ id, text, isError }): Anthropic.ToolResultBlockParam => {
        return { type: 'tool_result', tool_use_id: id, content: text, is_error: isError };
      });
      messages.push({ role: 'user', content });
    },
    addText: (text) => void messages.push({ role: 'user', content: text }),
  };
}
