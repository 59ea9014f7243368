import { count } from '@/server/domain/words';

/** A word, up to three digits, or a run of signs. A tokenizer spends at least a token on each. */
const PIECE = /[^\p{L}\p{N}\n]?\p{L}+|\p{N}{1,3}|[^\s\p{L}\p{N}]+/gu;
/** Some gateways do not count tokens, but divide the length by four. */
const MOST_CHARACTERS_PER_TOKEN = 4.5;
const USUAL_TOKENS_PER_PIECE = 1.3;
const ROOM_FOR_AN_ANSWER = 512;

function piecesIn(text: string): number {
  return text.match(PIECE)?.length ?? 0;
}

function fewestTokensIn(text: string): number {
  return Math.min(piecesIn(text), Math.floor(text.length / MOST_CHARACTERS_PER_TOKEN));
}

function usualTokensIn(text: string): number {
  return Math.round(piecesIn(text) * USUAL_TOKENS_PER_PIECE);
}

/** A server that cuts a prompt to its context reports that size, or one token less. */
export function looksLikeALimit(tokens: number): boolean {
  return [1000, 1024].some((unit) => tokens % unit === 0 || (tokens + 1) % unit === 0);
}

/**
 * Follows the size of a conversation, to notice when a server read only part of it. Ollama gives
 * no error then: it drops the oldest messages, the diff first, and then cuts what is left.
 */
export class PromptSize {
  /** The least that all the text can come to. */
  private fewestInAll = 0;
  /** The same, going by the server's last count. */
  private fewest = 0;
  private expected: number;

  constructor(
    tools: unknown[],
    private readonly contextTokens: number | undefined,
  ) {
    this.expected = usualTokensIn(JSON.stringify(tools));
  }

  addToolResult(text: string): void {
    const fewest = fewestTokensIn(text);
    this.fewestInAll += fewest;
    this.fewest += fewest;
    this.expected += usualTokensIn(text);
  }

  /** At a user's message a chat template may drop the model's reasoning, so the count may fall. */
  addMessage(text: string): void {
    this.addToolResult(text);
    this.fewest = this.fewestInAll;
  }

  /** Why the conversation should not be sent, if it should not. */
  excess(): string | null {
    const { expected, contextTokens = Infinity } = this;
    if (expected + ROOM_FOR_AN_ANSWER <= contextTokens) return null;
    const needed = count(expected + ROOM_FOR_AN_ANSWER, 'token');
    return `it needs about ${needed}, and context_tokens is ${contextTokens}`;
  }

  /** Takes the server's count of a call. Says what shows that the prompt was cut, if anything does. */
  cutShownBy(read: number, written: number): string | null {
    const { fewest, contextTokens = Infinity } = this;
    if (read < fewest)
      return `the server cut a prompt of over ${count(fewest, 'token')} to ${count(read, 'token')}`;
    if (read + written > contextTokens) {
      return `the call took ${count(read + written, 'token')}, and context_tokens is ${contextTokens}`;
    }
    this.fewest = read;
    this.expected = read;
    return null;
  }
}
