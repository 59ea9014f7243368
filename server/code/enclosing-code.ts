import type { LineRange } from '@/server/domain/findings/finding';
import type { CodeFile } from './code-file';
import { FUNCTION_KINDS } from './functions';
import {
  anyGrammarOf,
  findKinds,
  kindOf,
  linesOf,
  type Grammar,
  type ImportGrammar,
  type SyntaxNode,
} from './syntax';

const LONGEST_FUNCTION_LINES = 200;
/** What is shown of a longer function: its opening, and this much on each side of the line. */
const OPENING_LINES = 8;
const LINES_AROUND = 30;
const LARGEST_PARSED_CHARACTERS = 1_000_000;

const JAVASCRIPT = [
  ...FUNCTION_KINDS.javascript,
  'generator_function_declaration',
  'generator_function',
];

const KINDS: Partial<Record<Grammar | ImportGrammar, string[]>> = {
  TypeScript: JAVASCRIPT,
  Tsx: JAVASCRIPT,
  python: FUNCTION_KINDS.python,
  go: [...FUNCTION_KINDS.go, 'func_literal'],
  cpp: ['function_definition'],
  csharp: [
    'method_declaration',
    'constructor_declaration',
    'property_declaration',
    'local_function_statement',
  ],
  java: ['method_declaration', 'constructor_declaration', 'lambda_expression'],
  kotlin: ['function_declaration', 'secondary_constructor'],
  php: ['function_definition', 'method_declaration', 'anonymous_function'],
  ruby: ['method', 'singleton_method', 'do_block'],
  rust: ['function_item'],
};

const SUITE = /^(test\.|RSpec\.)?(describe|suite|context)\b/;
const PREAMBLE = /comment|decorator|attribute_item/;

/** A suite's callback only groups tests, as a class groups methods. */
function isSuite(node: SyntaxNode): boolean {
  const parent = node.parent();
  const call = kindOf(parent) === 'arguments' ? parent?.parent() : parent;
  return kindOf(call).startsWith('call') && SUITE.test(call?.text() ?? '');
}

/** With the comments and decorators that stand directly above it. */
function firstLineOf(node: SyntaxNode): number {
  let [first] = linesOf(node);
  let top = node;
  for (let up = top.parent(); up?.parent() && linesOf(up)[0] === first; up = up.parent()) top = up;
  for (let above = top.prev(); above && PREAMBLE.test(kindOf(above)); above = above.prev()) {
    const [start, end] = linesOf(above);
    if (end < first - 1) break;
    first = start;
  }
  return first;
}

interface FunctionPlace {
  first: number;
  /** The line of its signature. */
  opening: number;
  last: number;
}

/** Those that may hold one of `lines`, perhaps in their preamble. The rest are slow to place. */
async function functionsNear(source: CodeFile, lines: number[]): Promise<FunctionPlace[]> {
  const grammar = anyGrammarOf(source.path);
  const kinds = grammar && KINDS[grammar];
  if (!kinds || source.text.length > LARGEST_PARSED_CHARACTERS) return [];
  const root = await source.passingTree();
  return (root ? findKinds(root, ...kinds) : []).flatMap((node) => {
    const [opening, last] = linesOf(node);
    const isNear = lines.some((line) => line <= last && line > opening - LONGEST_FUNCTION_LINES);
    return isNear && !isSuite(node) ? { first: firstLineOf(node), opening, last } : [];
  });
}

function rangesAround(line: number, functions: FunctionPlace[]): LineRange[] {
  const outsideIn = functions.filter(({ first, last }) => first <= line && line <= last);
  const fits = ({ first, last }: FunctionPlace): boolean => last - first < LONGEST_FUNCTION_LINES;
  // The outermost, since a closure is not understood without the variables around it.
  const whole = outsideIn.find(fits);
  const huge = outsideIn.findLast((place) => !fits(place));
  const ranges: LineRange[] = whole ? [[whole.first, whole.last]] : [];
  if (!huge) return ranges;
  return [
    ...ranges,
    [Math.max(huge.first, line - LINES_AROUND), Math.min(huge.last, line + LINES_AROUND)],
    [huge.opening, Math.min(huge.last, huge.opening + OPENING_LINES - 1)],
  ];
}

/**
 * The functions that hold these lines, or the nearest part of one that is very long. Nothing for a
 * line outside any function, or in a language that we cannot parse.
 */
export async function enclosingCode(
  source: CodeFile | null,
  lines: number[],
): Promise<LineRange[]> {
  const functions = source && lines.length > 0 ? await functionsNear(source, lines) : [];
  const ranges = lines.flatMap((line) => rangesAround(line, functions));
  return [...new Map(ranges.map((range) => [range.join(), range])).values()];
}
