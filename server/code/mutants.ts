import type { LineRange } from '@/server/domain/findings/finding';
import { linesOf } from './line-edits';
import { syntaxErrors } from './syntax';

export interface Mutant {
  line: number;
  original: string;
  mutated: string;
  /** The whole file. */
  text: string;
}

const OPPOSITES: Record<string, string> = {
  '===': '!==',
  '!==': '===',
  '==': '!=',
  '!=': '==',
  '<': '>=',
  '>': '<=',
  '<=': '>',
  '>=': '<',
  '&&': '||',
  '||': '&&',
  and: 'or',
  or: 'and',
  '+': '-',
  '-': '+',
  '*': '/',
  '/': '*',
  '%': '*',
  '+=': '-=',
  '-=': '+=',
  true: 'false',
  false: 'true',
  True: 'False',
  False: 'True',
};
const BOUNDARIES: Record<string, string> = { '<': '<=', '>': '>=', '<=': '<', '>=': '>' };

interface Mutation {
  pattern: RegExp;
  change: (found: string, path: string) => string;
}

const opposite = (found: string): string => OPPOSITES[found] ?? found;

// The likeliest to change behaviour come first.
const MUTATIONS: Mutation[] = [
  { pattern: /[!=]==?|(?<= )([<>]=?|&&|\|\||and|or)(?= )/, change: opposite },
  { pattern: /(?<=[\w)\]"'] )([-+]=?|[*/%])(?= )|(?<=[\w)])[-+*/](?=[\w(])/, change: opposite },
  { pattern: /(?<= )[<>]=?(?= )/, change: (found) => BOUNDARIES[found] ?? found },
  { pattern: /\b(true|false|True|False)\b/, change: opposite },
  { pattern: /(?<![\w.])\d+(?![\w])/, change: (found) => String(Number(found) + 1) },
  { pattern: /(?<=\bif \(?)(!|not )/, change: () => '' },
  { pattern: /(?<!throw new \w+\(|raise \w+\()(["'`])_+/, change: (found) => `${found}X` },
  { pattern: /\b(throw|raise) /, change: () => 'return ' },
  {
    pattern: /(?<=\breturn )\S.*?(?=;?\s*$)/,
    change: (_found, path) => (path.endsWith('.py') ? 'None' : 'null'),
  },
];

const NOT_BEHAVIOUR = /^\s*(\/\/|\/?\*|#|"""|'''|import\b|from\b|package\b|.*\brequire\()/;

/** The line with its strings' contents and its comment blanked, each character in its place. */
function codeOnly(line: string): string {
  return line
    .replace(/(["'`])((?:\\.|(?!\1).)*)\1/g, (_all, quote: string, body: string) => {
      return quote + '_'.repeat(body.length) + quote;
    })
    .replace(/\s(\/\/|#)\s.*/, '');
}

function mutateLine(path: string, line: string, { pattern, change }: Mutation): string | null {
  const match = NOT_BEHAVIOUR.test(line) ? null : pattern.exec(codeOnly(line));
  if (!match) return null;
  const end = match.index + match[0].length;
  return line.slice(0, match.index) + change(line.slice(match.index, end), path) + line.slice(end);
}

/** Small breakages of the given lines that still parse, spread over as many lines as possible. */
export async function mutantsOf(
  file: { path: string; text: string; ranges: LineRange[] },
  most: number,
): Promise<Mutant[]> {
  const lines = linesOf(file.text);
  const candidates = lines.flatMap((original, index) => {
    const line = index + 1;
    if (!file.ranges.some(([first, last]) => first <= line && line <= last)) return [];
    const changed = MUTATIONS.flatMap(
      (mutation) => mutateLine(file.path, original, mutation) ?? [],
    );
    const distinct = [...new Set(changed)].filter((mutated) => mutated !== original);
    return distinct.map((mutated, turn) => ({ line, original, mutated, turn }));
  });
  const knownErrors = (await syntaxErrors(file.path, file.text)).length;
  const mutants: Mutant[] = [];
  for (const { line, original, mutated } of candidates.toSorted((a, b) => a.turn - b.turn)) {
    if (mutants.length === most) break;
    const text = lines.with(line - 1, mutated).join('');
    if ((await syntaxErrors(file.path, text)).length > knownErrors) continue;
    mutants.push({ line, original: original.trim(), mutated: mutated.trim(), text });
  }
  return mutants;
}
