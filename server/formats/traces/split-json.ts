import { messageOf } from '@/server/domain/errors';
import { MalformedTrace } from './json-values';

const MAX_NESTING = 256;

export interface JsonDocument {
  value: unknown;
  /** Where it starts and ends in the text. */
  offset: number;
  end: number;
}

export function lineAt(text: string, offset: number): number {
  let line = 1;
  for (let at = text.indexOf('\n'); at !== -1 && at < offset; at = text.indexOf('\n', at + 1)) {
    line += 1;
  }
  return line;
}

function endOfString(text: string, opening: number): number {
  for (let at = text.indexOf('"', opening + 1); at !== -1; at = text.indexOf('"', at + 1)) {
    let backslashes = 0;
    while (text[at - backslashes - 1] === '\\') backslashes += 1;
    if (backslashes % 2 === 0) return at + 1;
  }
  return text.length;
}

/** Long integers become strings, to keep their digits. Python's NaN and Infinity become null. */
function asStrictJson(token: string): string {
  if (/^-?\d{16,}$/.test(token)) return `"${token}"`;
  return /^-?[NI]/.test(token) ? 'null' : token;
}

/** The object or array that opens at `start`, as strict JSON, and where it ends. */
function scanDocument(text: string, start: number): { json: string; end: number } {
  const tokens = /["[\]{}]|-?\d[\d.eE+-]*|NaN|-?Infinity/g;
  tokens.lastIndex = start;
  let json = '';
  let copied = start;
  let depth = 0;
  for (let match = tokens.exec(text); match; match = tokens.exec(text)) {
    const [token] = match;
    if (token === '"') tokens.lastIndex = endOfString(text, match.index);
    else if (token === '{' || token === '[') depth += 1;
    else if (token === '}' || token === ']') depth -= 1;
    else if (asStrictJson(token) !== token) {
      json += text.slice(copied, match.index) + asStrictJson(token);
      copied = tokens.lastIndex;
    }
    if (depth > MAX_NESTING) throw new Error(`is nested more than ${MAX_NESTING} levels deep`);
    if (depth === 0) {
      return { json: json + text.slice(copied, tokens.lastIndex), end: tokens.lastIndex };
    }
  }
  throw new Error('is never closed, so the text may have been cut short');
}

function readDocument(text: string, start: number): { value: unknown; end: number } {
  if (text[start] !== '{' && text[start] !== '[') throw new Error('is not an object or an array');
  const { json, end } = scanDocument(text, start);
  try {
    return { value: JSON.parse(json), end };
  } catch {
    // The parser's own message quotes the text, which may hold a user's prompt or key.
    throw new Error('is not valid JSON');
  }
}

/** Every top-level value of a text: one for JSON, many for JSON Lines or joined files. */
export function* splitJson(text: string): Generator<JsonDocument> {
  const content = /\S/g;
  for (let match = content.exec(text); match; match = content.exec(text)) {
    try {
      const { value, end } = readDocument(text, match.index);
      yield { value, offset: match.index, end };
      content.lastIndex = end;
    } catch (error) {
      const line = lineAt(text, match.index);
      throw new MalformedTrace(`the value that starts on line ${line} ${messageOf(error)}`);
    }
  }
}

/** MLflow often stores JSON inside a string. Anything else is returned as it is. */
export function unwrapJson(value: unknown): unknown {
  if (typeof value !== 'string' || !/^\s*["[{]/.test(value)) return value;
  const text = value.trim();
  try {
    if (text.startsWith('"')) return JSON.parse(text);
    const document = readDocument(text, 0);
    return document.end === text.length ? document.value : value;
  } catch {
    return value;
  }
}
