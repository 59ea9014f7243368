import { languageOf, parse, parseAs, type SyntaxNode } from '@/server/code/syntax';
import { attributesOf, TEST_ATTRIBUTE } from './rust-tests';

const ONLY_FOR_TESTS = /^#\[\s*cfg\((all\()?test\b/;

export async function testNodes(path: string, text: string): Promise<SyntaxNode[]> {
  if (path.endsWith('.rs')) {
    return (await parseAs('rust', text)).children().flatMap((item) => {
      if (/^attribute_item$|comment$/.test(String(item.kind()))) return [];
      const attributes = attributesOf(item);
      const isForTests = attributes.some((attribute) =>
        [ONLY_FOR_TESTS, TEST_ATTRIBUTE].some((mark) => mark.test(attribute.text())),
      );
      return isForTests ? [...attributes.toReversed(), item] : [];
    });
  }
  if (languageOf(path) !== 'javascript' || !text.includes('import.meta.vitest')) return [];
  const statements = (await parse(path, text))?.children() ?? [];
  return statements.filter((node) => node.field('condition')?.text() === '(import.meta.vitest)');
}

/** Parts a source file from the tests at its top level: Rust's unit tests, and Vitest's in-source ones. */
export async function splitInlineTests(
  path: string,
  text: string,
): Promise<{ code: string; tests: string }> {
  const nodes = await testNodes(path, text);
  const [root] = nodes[0]?.ancestors() ?? [];
  if (!root) return { code: text, tests: '' };
  return {
    code: root.commitEdits(nodes.map((node) => node.replace(''))),
    tests: nodes.map((node) => `${node.text()}\n`).join(''),
  };
}
