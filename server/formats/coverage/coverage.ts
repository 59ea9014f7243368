import { ReportError } from '@/server/formats/report-text';

/** For each line that can run, whether it did. A `Map` is one. */
export interface LineCoverage extends Iterable<[line: number, ran: boolean]> {
  get(line: number): boolean | undefined;
  has(line: number): boolean;
  set(line: number, ran: boolean): this;
  keys(): Iterable<number>;
}

/** By path, as the report spells it. */
export type Coverage = Map<string, LineCoverage>;

const LINES_IN_A_WORD = 15;
const [UNRUN, RAN, BOTH_BITS] = [1, 2, 3];

/** Two bits for a line. A report can list ten million, and a map of them takes half a gigabyte. */
class PackedLines implements LineCoverage {
  private readonly words = new Map<number, number>();

  get(line: number): boolean | undefined {
    const word = this.words.get(Math.floor(line / LINES_IN_A_WORD)) ?? 0;
    const state = (word >> (2 * (line % LINES_IN_A_WORD))) & BOTH_BITS;
    return state === 0 ? undefined : state === RAN;
  }

  has(line: number): boolean {
    return this.get(line) !== undefined;
  }

  set(line: number, ran: boolean): this {
    const [index, shift] = [Math.floor(line / LINES_IN_A_WORD), 2 * (line % LINES_IN_A_WORD)];
    const others = (this.words.get(index) ?? 0) & ~(BOTH_BITS << shift);
    this.words.set(index, others | ((ran ? RAN : UNRUN) << shift));
    return this;
  }

  *keys(): Generator<number> {
    for (const [line] of this) yield line;
  }

  *[Symbol.iterator](): Generator<[number, boolean]> {
    for (const [index, word] of this.words) {
      for (let rest = word, line = index * LINES_IN_A_WORD; rest > 0; rest >>= 2, line += 1) {
        if (rest & BOTH_BITS) yield [line, (rest & BOTH_BITS) === RAN];
      }
    }
  }
}

/** A line that is listed twice is covered if either entry says so. */
export function recordLine(coverage: Coverage, path: string, line: number, ran: boolean): void {
  // Some compilers put the code they generate on line 0.
  if (line < 1 || !Number.isSafeInteger(line)) return;
  let lines = coverage.get(path);
  if (!lines) coverage.set(path, (lines = new PackedLines()));
  if (ran || !lines.has(line)) lines.set(line, ran);
}

export interface LineTotals {
  lines: number;
  covered: number;
}

export function totalsOf(coverage: Coverage): LineTotals {
  const totals = { lines: 0, covered: 0 };
  for (const lines of coverage.values()) {
    for (const [, ran] of lines) {
      totals.lines += 1;
      if (ran) totals.covered += 1;
    }
  }
  return totals;
}

/** `what` is asked only if it is no number, since a report has millions. */
export function numberIn(text: string | undefined, what: () => string): number {
  const value = text?.trim() ? Number(text) : NaN;
  if (!Number.isFinite(value)) throw new ReportError(`${what()} is not a number`);
  return value;
}

/** Each line, trimmed, with its number. A list of them all would take many times the text's size. */
export function forEachLine(text: string, visit: (line: string, number: number) => void): void {
  const lineEnd = /\r\n?|\n/g;
  let [start, number] = [0, 1];
  for (; lineEnd.test(text); start = lineEnd.lastIndex, number += 1) {
    visit(text.slice(start, lineEnd.lastIndex).trim(), number);
  }
  visit(text.slice(start).trim(), number);
}
