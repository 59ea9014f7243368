import { posix } from 'node:path';
import type { SgNode } from '@ast-grep/napi';
import type { LineRange } from '@/server/domain/findings/finding';

export type SyntaxNode = SgNode;

/** TypeScript counts as JavaScript: the same rules and test frameworks serve both. */
export type Language = 'javascript' | 'python' | 'go';
export type Grammar = 'TypeScript' | 'Tsx' | 'python' | 'go';

// JavaScript is read as TSX, its superset, so that one rule can name the nodes of both.
const GRAMMARS: Record<string, Grammar> = {
  '.js': 'Tsx',
  '.jsx': 'Tsx',
  '.mjs': 'Tsx',
  '.cjs': 'Tsx',
  '.tsx': 'Tsx',
  '.ts': 'TypeScript',
  '.mts': 'TypeScript',
  '.cts': 'TypeScript',
  '.py': 'python',
  '.go': 'go',
};

export function grammarOf(path: string): Grammar | null {
  return GRAMMARS[posix.extname(path).toLowerCase()] ?? null;
}

export function languageOf(path: string): Language | null {
  const grammar = grammarOf(path);
  return grammar === 'Tsx' || grammar === 'TypeScript' ? 'javascript' : grammar;
}

/** Languages that are read only for some purposes, so `grammarOf` does not know them. */
export type ImportGrammar =
  'cpp' | 'csharp' | 'java' | 'kotlin' | 'php' | 'ruby' | 'rust' | 'Css' | 'Html';

const WITH_RULES = ['java', 'rust', 'ruby', 'csharp'] as const;
const RUNNABLE = ['java', 'rust'] as const;

export type RuleGrammar = Grammar | (typeof WITH_RULES)[number];

const OTHER_GRAMMARS: [RegExp, ImportGrammar][] = [
  [/\.([ch](pp|xx|\+\+)?|cc|hh|inl|ino|cuh?|mm?)$/i, 'cpp'],
  [/\.cs$/i, 'csharp'],
  [/\.java$/i, 'java'],
  [/\.kts?$/i, 'kotlin'],
  [/\.(php|phtml)$/i, 'php'],
  [/\.(rb|rake|gemspec|ru)$|(^|\/)Rakefile$/i, 'ruby'],
  [/\.rs$/i, 'rust'],
  [/\.(s?css|less)$/i, 'Css'],
  [/\.(html?|vue|svelte)$/i, 'Html'],
];

export function anyGrammarOf(path: string): Grammar | ImportGrammar | null {
  return grammarOf(path) ?? OTHER_GRAMMARS.find(([name]) => name.test(path))?.[1] ?? null;
}

function grammarAmong<T extends ImportGrammar>(path: string, others: readonly T[]): T | null {
  const grammar = anyGrammarOf(path);
  return others.find((other) => other === grammar) ?? null;
}

export function ruleGrammarOf(path: string): RuleGrammar | null {
  return grammarOf(path) ?? grammarAmong(path, WITH_RULES);
}

type Parser = typeof import('@ast-grep/napi');

/** ast-grep heeds only the first registration, so all grammars come with the first parse. */
async function loadParser(): Promise<Parser> {
  const parser = await import('@ast-grep/napi');
  parser.registerDynamicLanguage({
    python: (await import('@ast-grep/lang-python')).default,
    go: (await import('@ast-grep/lang-go')).default,
    cpp: (await import('@ast-grep/lang-cpp')).default,
    csharp: (await import('@ast-grep/lang-csharp')).default,
    java: (await import('@ast-grep/lang-java')).default,
    kotlin: (await import('@ast-grep/lang-kotlin')).default,
    php: (await import('@ast-grep/lang-php')).default,
    ruby: (await import('@ast-grep/lang-ruby')).default,
    rust: (await import('@ast-grep/lang-rust')).default,
  });
  return parser;
}

let parser: Promise<Parser> | undefined;

export async function parseAs(grammar: Grammar | ImportGrammar, text: string): Promise<SyntaxNode> {
  const { parseAsync } = await (parser ??= loadParser());
  return (await parseAsync(grammar, text)).root();
}

/** Null for a file in a language that we cannot parse. */
export async function parse(path: string, text: string): Promise<SyntaxNode | null> {
  const grammar = grammarOf(path);
  return grammar && parseAs(grammar, text);
}

/** The languages whose code a review undoes and mutates. */
export function runnableLanguageOf(path: string): Language | ImportGrammar | null {
  return languageOf(path) ?? grammarAmong(path, RUNNABLE);
}

export async function parseRunnable(path: string, text: string): Promise<SyntaxNode | null> {
  const grammar = grammarOf(path) ?? grammarAmong(path, RUNNABLE);
  return grammar ? parseAs(grammar, text) : null;
}

export function kindOf(node: SyntaxNode | null | undefined): string {
  return String(node?.kind() ?? '');
}

export function linesOf(node: SyntaxNode): LineRange {
  const { start, end } = node.range();
  return [start.line + 1, end.line + 1];
}

export function findKinds(node: SyntaxNode, ...kinds: string[]): SyntaxNode[] {
  return node.findAll({ rule: { any: kinds.map((kind) => ({ kind })) } });
}

/** A node's named children, less comments. */
export function partsOf(node: SyntaxNode | null | undefined): SyntaxNode[] {
  return node?.namedChildren().filter((child) => !child.is('comment')) ?? [];
}

export interface SyntaxProblem {
  line: number;
  message: string;
}

/**
 * Where a file does not parse; empty for a language we do not know. The grammars trail their
 * languages a little, so compare with the file's earlier version before blaming a change.
 */
export async function syntaxErrors(path: string, text: string): Promise<SyntaxProblem[]> {
  const root = await parse(path, text);
  if (!root || text.trim() === '') return [];
  // The parser recovers from a missing token by inserting a node with no text.
  const nodes = root
    .findAll({ rule: { any: [{ kind: 'ERROR' }, { regex: '^$' }] } })
    .filter((node) => !node.is('raw_string_literal_content'));
  return nodes.map((node) => ({
    line: linesOf(node)[0],
    message: node.is('ERROR') ? 'unexpected code' : `missing ${String(node.kind())}`,
  }));
}
