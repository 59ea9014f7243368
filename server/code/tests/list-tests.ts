import { CodeFile } from '@/server/code/code-file';
import {
  languageOf,
  linesOf,
  parse,
  parseAs,
  type Language,
  type SyntaxNode,
} from '@/server/code/syntax';
import { goTests } from './go-tests';
import { javaTests } from './java-tests';
import { javascriptFileAssertions } from './javascript-assertions';
import { javascriptTests } from './javascript-tests';
import { pythonFileAssertions, pythonTests } from './python-tests';
import { rustTests } from './rust-tests';
import type { TestCase, Wanted } from './test-case';

export type { TestCase };

const READERS: Record<Language, (root: SyntaxNode, wanted: Wanted) => TestCase[]> = {
  javascript: javascriptTests,
  python: pythonTests,
  go: goTests,
};

/** It reads only the first. */
export async function declaresTests(source: CodeFile): Promise<boolean> {
  let seen = 0;
  return (await testsIn(source, () => (seen += 1) === 1)).length > 0;
}

export async function testsIn(source: CodeFile, wanted: Wanted = () => true): Promise<TestCase[]> {
  const language = languageOf(source.path);
  const root = await source.tree();
  return language && root ? READERS[language](root, wanted) : [];
}

/** A file's test cases with their skips and assertions; none in a language we cannot parse. */
export async function listTests(path: string, text: string): Promise<TestCase[]> {
  if (path.endsWith('.java')) return javaTests(await parseAs('java', text));
  if (path.endsWith('.rs')) return rustTests(await parseAs('rust', text));
  return testsIn(new CodeFile(path, text));
}

/** A whole file read as one test, as a plain script of assertions is. Go has no such scripts. */
export async function scriptAsTest(path: string, text: string): Promise<TestCase | null> {
  const language = languageOf(path);
  const root = language === 'go' ? null : await parse(path, text);
  if (!root) return null;
  const read = language === 'python' ? pythonFileAssertions : javascriptFileAssertions;
  return { name: path, lines: linesOf(root), skip: null, assertions: read(root) };
}
