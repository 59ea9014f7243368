import { posix } from 'node:path';
import { escapeRegExp } from '@/server/domain/words';
import { CodeFile } from './code-file';
import type { Import } from './import-syntax/import';
import { javascriptImports } from './import-syntax/javascript';
import { phpImports } from './import-syntax/php';
import {
  csharpImports,
  javaImports,
  kotlinImports,
  pythonImports,
} from './import-syntax/qualified-names';
import { cImports, cssImports, goImports, rubyImports } from './import-syntax/quoted-paths';
import { rustImports } from './import-syntax/rust';
import {
  anyGrammarOf,
  findKinds,
  parseAs,
  type Grammar,
  type ImportGrammar,
  type SyntaxNode,
} from './syntax';

export type { Import } from './import-syntax/import';

type Reader = (root: SyntaxNode) => Import[] | Promise<Import[]>;

const READERS: Record<Grammar | ImportGrammar, Reader> = {
  TypeScript: javascriptImports,
  Tsx: javascriptImports,
  python: pythonImports,
  go: goImports,
  cpp: cImports,
  csharp: csharpImports,
  java: javaImports,
  kotlin: kotlinImports,
  php: phpImports,
  ruby: rubyImports,
  rust: rustImports,
  Css: cssImports,
  Html: embeddedImports,
};

export async function importsIn(
  grammar: Grammar | ImportGrammar,
  root: SyntaxNode,
): Promise<Import[]> {
  return READERS[grammar](root);
}

async function importsAs(grammar: Grammar | ImportGrammar, text: string): Promise<Import[]> {
  return importsIn(grammar, await parseAs(grammar, text));
}

async function embeddedImports(page: SyntaxNode): Promise<Import[]> {
  const parts = findKinds(page, 'raw_text').map((code) =>
    importsAs(code.parent()?.is('style_element') ? 'Css' : 'TypeScript', code.text()),
  );
  return (await Promise.all(parts)).flat();
}

/** Empty for a missing file, and for a language that we cannot parse. */
export async function importsOfSource(source: CodeFile | null): Promise<Import[]> {
  const grammar = source && anyGrammarOf(source.path);
  const root = await source?.passingTree();
  return grammar && root ? importsIn(grammar, root) : [];
}

export function importsOf(path: string, text: string | null): Promise<Import[]> {
  return importsOfSource(text ? new CodeFile(path, text) : null);
}

/** The parts of a qualified name: `shop.cart`, `shop::cart` or `Shop\Cart`. */
export function partsOfName(specifier: string): string[] {
  return specifier.split(/[.:\\]/).filter((part) => part !== '');
}

/** `cart` for `src/cart.ts`, `cart/index.ts`, `cart.test.ts`, `test_cart.py` and `CartTest.java`. */
export function stemOf(path: string): string {
  const name = posix.basename(path).replace(/(?<!^)\..*$/, '');
  const stem = name.replace(/^test[_-]|[_-](test|spec)$|(?<=[a-z])Tests?$/, '');
  const isEntry = /^(index|__init__|mod)$/.test(stem) && path.includes('/');
  return (isEntry ? posix.basename(posix.dirname(path)) : stem).toLowerCase();
}

/** Goes by name, so that it serves every language and every path alias. */
export function importsFile(imports: Import[], path: string): boolean {
  const stem = stemOf(path);
  const endsInStem = new RegExp(`(^|/)${escapeRegExp(stem)}(/index)?(\\.\\w+)?$`, 'i');
  const folder = posix.dirname(path);
  return imports.some(({ specifier, form, bindings }) => {
    switch (form) {
      case 'file':
        return endsInStem.test(specifier);
      case 'folder': {
        // The module's root need not be the repository's, so `cart/cart.go` also goes by its name.
        const isNamesake = posix.basename(folder) === stem && endsInStem.test(specifier);
        return path.endsWith('.go') && (specifier.endsWith(`/${folder}`) || isNamesake);
      }
      case 'name': {
        const names = [...partsOfName(specifier), ...bindings.map(({ imported }) => imported)];
        return names.some((name) => name.toLowerCase() === stem);
      }
    }
  });
}

// A class of the same package is used by its name alone.
const SEES_ITS_PACKAGE = /\.(java|kt|cs)$/;

/** Tells which files one file uses. In a language that we cannot parse, those of it that it names. */
export async function usesOf(
  path: string,
  text: string | null,
): Promise<(other: string) => boolean> {
  const imports = await importsOf(path, text);
  if (SEES_ITS_PACKAGE.test(path)) {
    const names = new Set(text?.split(/\W+/));
    const isNamed = (other: string): boolean =>
      posix.dirname(other) === posix.dirname(path) && names.has(posix.parse(other).name);
    return (other) => importsFile(imports, other) || isNamed(other);
  }
  if (anyGrammarOf(path)) return (other) => importsFile(imports, other);
  const words = new Set(text?.toLowerCase().split(/[^\w-]+/));
  return (other) =>
    posix.extname(other) === posix.extname(path) && words.has(stemOf(other).replace(/^_/, ''));
}

/** The files of a Go package use each other without importing. */
export function sharesPackage(a: string, b: string): boolean {
  return a.endsWith('.go') && b.endsWith('.go') && posix.dirname(a) === posix.dirname(b);
}

/** Whether code reads a file by its name, as in `readFileSync('certs/ca.pem')`. */
export function quotesFile(text: string | null, path: string): boolean {
  return new RegExp(`['"\`/]${escapeRegExp(posix.basename(path))}['"\`]`).test(text ?? '');
}
