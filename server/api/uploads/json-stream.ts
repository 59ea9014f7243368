import { FixpointError } from '@/server/domain/errors';

const WHOLE_CHARACTERS = /^(?:[^"\\]+|\\u[^"\\]{4}|\\[^u])*/;
const LONGEST_ESCAPE = '\\u0000'.length;
const HALF_A_PAIR = /[\ud800-\udbff]/;

function notJson(cause?: unknown): FixpointError {
  return new FixpointError('bad_input', 'The request is not valid JSON.', { cause });
}

function unescaped(raw: string): string {
  try {
    return JSON.parse(`"${raw}"`) as string;
  } catch (cause) {
    throw notJson(cause);
  }
}

/** Reads JSON as it arrives, by turns what lies between its strings and a string. */
export class JsonStream {
  private readonly chunks: AsyncIterator<string>;
  private rest = '';

  constructor(chunks: AsyncIterable<string>) {
    this.chunks = chunks[Symbol.asyncIterator]();
  }

  private async readOn(): Promise<boolean> {
    const next = await this.chunks.next();
    if (!next.done) this.rest += next.value;
    return !next.done;
  }

  /** All up to the next string's opening quote, or else to the end. */
  async between(): Promise<{ text: string; isLast: boolean }> {
    let text = '';
    while (!this.rest.includes('"')) {
      text += this.rest;
      this.rest = '';
      if (!(await this.readOn())) return { text, isLast: true };
    }
    const quote = this.rest.indexOf('"');
    text += this.rest.slice(0, quote);
    this.rest = this.rest.slice(quote + 1);
    return { text, isLast: false };
  }

  /** The value of the string that has just opened, in pieces of whole characters. */
  async *string(): AsyncGenerator<string> {
    let held = '';
    for (;;) {
      const [raw = ''] = WHOLE_CHARACTERS.exec(this.rest) ?? [];
      const piece = held + unescaped(raw);
      const isClosed = this.rest[raw.length] === '"';
      this.rest = this.rest.slice(raw.length + Number(isClosed));
      held = !isClosed && HALF_A_PAIR.test(piece.slice(-1)) ? piece.slice(-1) : '';
      yield piece.slice(0, piece.length - held.length);
      if (isClosed) return;
      if (this.rest.length >= LONGEST_ESCAPE || !(await this.readOn())) throw notJson();
    }
  }
}
