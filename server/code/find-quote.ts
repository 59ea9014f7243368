import type { LineRange } from '@/server/domain/findings/finding';

const ELLIPSIS_LINE = /^[ \t]*(?:\/\/|#)?[ \t]*(?:\.{3}|…)[ \t]*$/m;
// What a model may copy along with the code: a fence, a line number, a diff's sign.
const DECORATION = /^```.*$|^[+ ]?\d+(?:\t|: | ?\| ?)\+?|^\+/gm;
const SHORTEST_QUOTE = 3;

/** Code without its white space, which models and formatters change freely. */
export function squash(code: string): string {
  return code.replace(/\s+/g, '');
}

function occurrences(fragments: string[], lines: string[]): LineRange[] {
  const [first = '', ...rest] = fragments;
  const whole = fragments.join('');
  if (whole.length < SHORTEST_QUOTE || !/[\p{L}\p{N}]/u.test(whole)) return [];
  const squashed = lines.map(squash);
  const text = squashed.join('');
  let length = 0;
  const ends = squashed.map((line) => (length += line.length));
  const lineAt = (offset: number, from: number): number => {
    let line = from;
    while ((ends[line - 1] ?? Infinity) <= offset) line += 1;
    return line;
  };

  const found: LineRange[] = [];
  for (let start = text.indexOf(first); start >= 0; start = text.indexOf(first, start + 1)) {
    let end = start + first.length;
    for (const fragment of rest) {
      const next = text.indexOf(fragment, end);
      if (next < 0) return found;
      end = next + fragment.length;
    }
    const firstLine = lineAt(start, found.at(-1)?.[0] ?? 1);
    found.push([firstLine, lineAt(end - 1, firstLine)]);
  }
  return found;
}

/** Every place where a quotation stands in a file. A line of `...` in it skips any code. */
export function findQuote(quote: string, lines: string[]): LineRange[] {
  for (const reading of [quote, quote.replace(DECORATION, '')]) {
    const found = occurrences(reading.split(ELLIPSIS_LINE).map(squash).filter(Boolean), lines);
    if (found.length > 0) return found;
  }
  return [];
}
