import type { Tokens, Usage } from '@/server/domain/runs/usage';
import {
  fieldsOf,
  listOf,
  numberOrNull,
  parseFields,
  textOf,
  textOrNull,
  type Fields,
} from '@/server/formats/loose-json';

export interface ClaudeResult {
  kind: 'result';
  subtype: string;
  /** An API error ends with subtype `success`, so the subtype alone says nothing. */
  failed: boolean;
  text: string;
  /** Set when the API, not the agent, ended the run. The status is null if it never answered. */
  apiError: { status: number | null } | null;
  deniedTools: string[];
  usage: Usage;
}

type EventBody =
  | { kind: 'init'; cwd: string | null; model: string | null }
  | { kind: 'text'; text: string }
  | { kind: 'tool_use'; id: string; name: string; input: Record<string, unknown> }
  | { kind: 'tool_result'; id: string; text: string; failed: boolean }
  | { kind: 'retry'; status: number | null; error: string }
  // These two come only with `--include-partial-messages`.
  | { kind: 'call_start'; model: string; tokens: Tokens }
  | { kind: 'call_end'; tokens: Partial<Tokens> }
  | ClaudeResult
  | { kind: 'unreadable'; reason: string };

export type ClaudeEvent = EventBody & Speaker;

interface Speaker {
  sessionId: string | null;
  /** The tool call that started the subagent which is speaking; null for the main agent. */
  subagent: string | null;
}

function blocksOf(content: unknown): Fields[] {
  return typeof content === 'string'
    ? [{ type: 'text', text: content }]
    : listOf(content).map(fieldsOf);
}

/** The text of a tool's result, which is a string or a list of blocks. */
export function contentText(content: unknown): string {
  if (typeof content === 'string') return content;
  const parts = blocksOf(content).filter(({ type }) => type === 'text');
  return parts.map(({ text }) => textOf(text)).join('\n');
}

function assistantEvent({ type, text, id, name, input }: Fields): EventBody | null {
  if (type === 'text') return { kind: 'text', text: textOf(text) };
  if (type !== 'tool_use') return null;
  return { kind: 'tool_use', id: textOf(id), name: textOf(name), input: fieldsOf(input) };
}

function toolResult({ type, tool_use_id, content, is_error }: Fields): EventBody | null {
  if (type !== 'tool_result') return null;
  const text = contentText(content);
  return { kind: 'tool_result', id: textOf(tool_use_id), text, failed: is_error === true };
}

const NO_TOKENS: Tokens = { input: 0, output: 0, cacheRead: 0, cacheWrite: 0 };

/** Only the counts that are given. */
function tokensOf(usage: unknown): Partial<Tokens> {
  const fields = fieldsOf(usage);
  const counts = {
    input: fields.input_tokens,
    output: fields.output_tokens,
    cacheRead: fields.cache_read_input_tokens,
    cacheWrite: fields.cache_creation_input_tokens,
  };
  return Object.fromEntries(Object.entries(counts).filter(([, n]) => numberOrNull(n) !== null));
}

function callEvent({ type, message, usage }: Fields): EventBody | null {
  if (type === 'message_delta') return { kind: 'call_end', tokens: tokensOf(usage) };
  if (type !== 'message_start') return null;
  const { model, usage: atStart } = fieldsOf(message);
  return {
    kind: 'call_start',
    model: textOf(model),
    tokens: { ...NO_TOKENS, ...tokensOf(atStart) },
  };
}

function usageOf(line: Fields): Usage {
  const { input, output, cacheRead, cacheWrite } = { ...NO_TOKENS, ...tokensOf(line.usage) };
  return {
    calls: numberOrNull(line.num_turns) ?? 0,
    inputTokens: input + cacheWrite + cacheRead,
    cachedTokens: cacheRead,
    outputTokens: output,
    costUsd: numberOrNull(line.total_cost_usd),
  };
}

function resultOf(line: Fields): ClaudeResult {
  const subtype = textOf(line.subtype);
  const status = numberOrNull(line.api_error_status);
  return {
    kind: 'result',
    subtype,
    failed: line.is_error === true || subtype.startsWith('error'),
    text: textOf(line.result) || listOf(line.errors).map(textOf).join('\n'),
    apiError: line.terminal_reason === 'api_error' || status !== null ? { status } : null,
    deniedTools: listOf(line.permission_denials).map((one) => textOf(fieldsOf(one).tool_name)),
    usage: usageOf(line),
  };
}

function eventsOf(line: Fields): (EventBody | null)[] {
  const { content } = fieldsOf(line.message);
  if (line.type === 'assistant') return blocksOf(content).map(assistantEvent);
  if (line.type === 'user') return blocksOf(content).map(toolResult);
  if (line.type === 'result') return [resultOf(line)];
  if (line.type === 'stream_event') return [callEvent(fieldsOf(line.event))];
  if (line.type !== 'system') return [];
  if (line.subtype === 'init') {
    return [{ kind: 'init', cwd: textOrNull(line.cwd), model: textOrNull(line.model) }];
  }
  if (line.subtype !== 'api_retry') return [];
  return [{ kind: 'retry', status: numberOrNull(line.error_status), error: textOf(line.error) }];
}

function unreadable(reason: string): ClaudeEvent {
  return { kind: 'unreadable', reason, sessionId: null, subagent: null };
}

/** One line of `--output-format stream-json`. Never throws; kinds it does not know give nothing. */
export function parseClaudeLine(source: string): ClaudeEvent[] {
  const trimmed = source.trim();
  if (trimmed === '') return [];
  const line = parseFields(trimmed);
  if (!line) return [unreadable(`Not a JSON object: ${trimmed.slice(0, 80)}`)];
  const speaker: Speaker = {
    sessionId: textOrNull(line.session_id),
    subagent: textOrNull(line.parent_tool_use_id),
  };
  return eventsOf(line)
    .filter((event) => event !== null)
    .map((event) => Object.assign(event, speaker));
}

const LONGEST_LINE = 16 * 2 ** 20;

/** Turns chunks of a stream, cut anywhere, into events. */
export class ClaudeStream {
  /** Null while the rest of an overlong line is being dropped. */
  private pending: string | null = '';

  push(chunk: string): ClaudeEvent[] {
    const events: ClaudeEvent[] = [];
    chunk.split('\n').forEach((piece, index) => {
      if (index > 0) for (const event of this.end()) events.push(event);
      const line = this.pending === null ? null : this.pending + piece;
      this.pending = line !== null && line.length <= LONGEST_LINE ? line : null;
    });
    return events;
  }

  /** The events of a last line that had no line end. */
  end(): ClaudeEvent[] {
    const line = this.pending;
    this.pending = '';
    return line === null
      ? [unreadable('A line of over 16 MB was dropped.')]
      : parseClaudeLine(line);
  }
}
