import type { ElementContent, RootContent } from 'hast';
import { refractor } from 'refractor';
import docker from 'refractor/docker';
import graphql from 'refractor/graphql';
import toml from 'refractor/toml';
import tsx from 'refractor/tsx';

export type TokenKind = 'keyword' | 'string' | 'literal' | 'name' | 'comment';

export interface Token {
  text: string;
  kind?: TokenKind;
}

for (const grammar of [docker, graphql, toml, tsx]) refractor.register(grammar);
refractor.alias({
  bash: ['env', 'zsh'],
  c: ['h'],
  cpp: ['cc', 'cxx', 'hh', 'hpp', 'hxx'],
  diff: ['patch'],
  graphql: ['gql'],
  javascript: ['cjs', 'mjs'],
  json: ['jsonc'],
  makefile: ['mk'],
  markup: ['htm', 'svelte', 'vue'],
  perl: ['pl', 'pm'],
  python: ['pyi'],
  ruby: ['gemspec'],
  rust: ['rs'],
  typescript: ['cts', 'mts'],
});

const CLASSES: Record<TokenKind, string[]> = {
  keyword: ['keyword', 'tag', 'doctype', 'annotation', 'decorator', 'directive', 'list'],
  string: ['string', 'char', 'regex', 'attr-value', 'string-literal', 'code-snippet', 'url'],
  literal: ['number', 'boolean', 'constant', 'symbol', 'variable', 'builtin'],
  name: ['function', 'class-name', 'title', 'attr-name', 'property', 'key', 'selector'],
  comment: ['comment', 'blockquote'],
};

/** Code within a string or a tag, which is no part of it. */
const EMBEDDED = new Set(['interpolation', 'script', 'spread']);

const KIND_OF_CLASS = new Map(
  Object.entries(CLASSES).flatMap(([kind, names]) =>
    names.map((name) => [name, kind as TokenKind]),
  ),
);

/** Quotes that can only open a string: a word follows them, or they are assigned or passed. */
const OPENING = /(`|"""|''')\w|[=(]\s*\w*(`|"""|''')\s*$/;

function flatten(nodes: (RootContent | ElementContent)[], kind?: TokenKind): Token[] {
  return nodes.flatMap((node) => {
    if (node.type === 'text') return [{ text: node.value, kind }];
    if (node.type !== 'element') return [];
    const names = node.properties.className as string[];
    const own = names.map((name) => KIND_OF_CLASS.get(name)).find(Boolean);
    const inherited = names.some((name) => EMBEDDED.has(name)) ? undefined : kind;
    return flatten(node.children, own ?? inherited);
  });
}

/** `spanned` has the index of each line that a string shares with another line. */
function readLines(language: string, text: string): { lines: Token[][]; spanned: Set<number> } {
  const lines: Token[][] = [[]];
  const spanned = new Set<number>();
  for (const { text: whole, kind } of flatten(refractor.highlight(text, language).children)) {
    for (const [index, part] of whole.split('\n').entries()) {
      if (index > 0) lines.push([]);
      if (index > 0 && kind === 'string') spanned.add(lines.length - 2).add(lines.length - 1);
      if (part) lines.at(-1)?.push({ text: part, kind });
    }
  }
  return { lines, spanned };
}

/**
 * The tokens of each line of `text`, or none for a language that is not known. An excerpt may begin
 * inside a string, whose closing quotes would seem to open one. In doubt, lines are read one by one.
 */
export function tokenise(path: string, text: string, { isExcerpt = false } = {}): Token[][] {
  const language = path.split(/[./]/).at(-1)?.toLowerCase() ?? '';
  if (!refractor.registered(language)) return [];
  const { lines, spanned } = readLines(language, text);
  const [first] = spanned;
  const texts = text.split('\n');
  if (!isExcerpt || first === undefined || OPENING.test(texts[first] ?? '')) return lines;
  return lines.map((tokens, index) =>
    spanned.has(index) ? readLines(language, texts[index] ?? '').lines.flat() : tokens,
  );
}
