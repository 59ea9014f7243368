import type { CodeFile } from '@/server/code/code-file';
import { kindOf, linesOf, parseRunnable, partsOf, type SyntaxNode } from '@/server/code/syntax';
import type { LineCoverage } from '@/server/formats/coverage/coverage';

const STATEMENT = /(statement|declaration|definition|clause)$/;

/** The line on which the innermost statement that holds `line` begins. */
function statementStart(root: SyntaxNode, line: number): number {
  const holds = (node: SyntaxNode): boolean => {
    const [first, last] = linesOf(node);
    return first <= line && line <= last;
  };
  let start = line;
  for (let node = partsOf(root).find(holds); node; node = partsOf(node).find(holds)) {
    if (STATEMENT.test(kindOf(node))) [start] = linesOf(node);
  }
  return start;
}

/** Most reports list a statement only under its first line. These of `lines` go on with one that never ran. */
export async function continuedUnrun(
  { path, text }: CodeFile,
  lines: number[],
  coverage: LineCoverage,
): Promise<number[]> {
  const unlisted = lines.filter((line) => !coverage.has(line));
  if (unlisted.length === 0 || [...coverage].every(([, ran]) => ran)) return [];
  const root = await parseRunnable(path, text);
  return root ? unlisted.filter((line) => coverage.get(statementStart(root, line)) === false) : [];
}
