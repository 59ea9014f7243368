import type { IncomingHttpHeaders } from 'node:http';

type RequestKind = 'review' | 'verify' | 'recheck' | 'intent' | 'fix';

/** A model call, the same whichever API it came through. */
export interface ScriptedRequest {
  api: 'anthropic' | 'openai';
  /** `fix` is every call that is not one of the reviewers' own, Claude Code's included. */
  kind: RequestKind;
  /** Set for a review. The search of a fix for new faults is a review too. */
  reviewer: 'test' | 'value' | 'mlflow' | null;
  /** The files whose diff a review was given. */
  files: string[];
  model: string;
  system: string;
  /** All text of the user's turns. */
  prompt: string;
  tools: string[];
  /** Every tool result so far, oldest first. */
  toolResults: { text: string; isError: boolean }[];
  /** How often the model has answered in this conversation: 0 on the first call. */
  turn: number;
  inputTokens: number;
  headers: IncomingHttpHeaders;
  body: WireRequest;
}

interface Block {
  type: string;
  text?: string;
  content?: Content;
  is_error?: boolean;
}
type Content = string | Block[] | null;

export interface WireRequest extends Record<string, unknown> {
  model: string;
  stream?: boolean;
  system?: Content;
  messages: { role: string; content: Content }[];
  tools?: { name?: string; function?: { name: string } }[];
}

export function tokensIn(value: unknown) {
  return Math.ceil(JSON.stringify(value).length / 4);
}

function textOf(content: Content | undefined): string {
  if (typeof content === 'string') return content;
  return (content ?? []).flatMap((block) => block.text ?? []).join('\n');
}

function toolResultsOf({ role, content }: WireRequest['messages'][number]) {
  if (role === 'tool') {
    return [{ text: textOf(content), isError: textOf(content).startsWith('Error: ') }];
  }
  return (Array.isArray(content) ? content : [])
    .filter((block) => block.type === 'tool_result')
    .map((block) => ({ text: textOf(block.content), isError: block.is_error === true }));
}

function kindOf(system: string): RequestKind {
  if (/^# Fixpoint \w+ reviewer/.test(system)) return 'review';
  if (system.startsWith('# Fixpoint verifier')) return 'verify';
  if (system.startsWith('# Fixpoint intent judge')) return 'intent';
  return system.startsWith('# Fixpoint fix judge') ? 'recheck' : 'fix';
}

export function readRequest(
  api: ScriptedRequest['api'],
  body: WireRequest,
  headers: IncomingHttpHeaders,
): ScriptedRequest {
  const from = (role: string) => body.messages.filter((message) => message.role === role);
  const system = textOf(body.system ?? from('system')[0]?.content);
  const prompt = from('user')
    .map((message) => textOf(message.content))
    .join('\n');
  const paths = [...prompt.matchAll(/^<diff path=("(?:[^"\\]|\\.)*")/gm)];
  return {
    api,
    kind: kindOf(system),
    reviewer: (/^# Fixpoint (\w+) reviewer/.exec(system)?.[1] ??
      null) as ScriptedRequest['reviewer'],
    files: paths.map(([, path = '']) => JSON.parse(path) as string),
    model: body.model,
    system,
    prompt,
    tools: (body.tools ?? []).map((tool) => tool.name ?? tool.function?.name ?? ''),
    toolResults: body.messages.flatMap(toolResultsOf),
    turn: from('assistant').length,
    inputTokens: tokensIn(body),
    headers,
    body,
  };
}
