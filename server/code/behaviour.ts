import { kindOf, parseRunnable, partsOf, type SyntaxNode } from './syntax';
import { splitInlineTests } from './tests/inline-tests';

const NEVER_RUNS =
  /comment$|^(future_)?import_|^use_declaration$|^type(_(annotation|arguments|parameters|alias_\w+|predicate_annotation))?$|^(interface|ambient)_declaration$|^function_signature$|^(accessibility|override|visibility)_modifier$/;
const LOGS =
  /^(?:(?:self|this|\w+)\.)?_?(?:console|s?log|logger|logging|klog|glog|tracing|warnings)(?:\(\))?(?:\.|::)|^(?:print(?:ln)?|e?println|debug|trace|info|warn|fmt\.Print\w*|System\.(?:out|err)\.\w+)!?\(/i;
const CALL = /^(call|call_expression|method_invocation|macro_invocation)$/;
const CAST = /^(as|satisfies|non_null)_expression$/;
const DRESSING = /^([,;:?'"`]|->)$/;

export function isLogging(node: SyntaxNode): boolean {
  const call = kindOf(node) === 'expression_statement' ? partsOf(node)[0] : node;
  return call !== undefined && CALL.test(kindOf(call)) && LOGS.test(call.text());
}

/** Comments, imports, types and logging: no test can be expected to tell them apart. */
export function isInert(node: SyntaxNode): boolean {
  const kind = kindOf(node);
  if (node.isNamed() && NEVER_RUNS.test(kind)) return true;
  if (kind === 'export_statement') return /^export (type|interface|declare)\b/.test(node.text());
  if (kind === 'if_statement') return /^if (\w+\.)?TYPE_CHECKING:/.test(node.text());
  const isDocstring = kind === 'expression_statement' && /^r?("""|''')/.test(node.text());
  return isDocstring || isLogging(node);
}

function addWords(node: SyntaxNode, words: string[], path: string): void {
  if (isInert(node)) return;
  const kind = kindOf(node);
  const isErased = CAST.test(kind) && !path.endsWith('.rs');
  const children = node.children().slice(0, isErased ? 1 : undefined);
  if (children.length === 0 || /^string_content$|string_literal$/.test(kind)) {
    const isDressing = DRESSING.test(kind) && !kindOf(node.parent()).startsWith('slice');
    if (!isDressing) words.push(node.text());
    return;
  }
  for (const child of children) addWords(child, words, path);
  // In Python only indentation says where a block ends.
  if (kind === 'block') words.push('\n');
}

async function whatRuns(path: string, text: string): Promise<string> {
  const root = await parseRunnable(path, (await splitInlineTests(path, text)).code);
  const words: string[] = [];
  for (const node of root?.children() ?? []) addWords(node, words, path);
  return JSON.stringify(words);
}

/** False where two versions differ only in layout, comments, imports, types, logging or tests. */
export async function mayBehaveDifferently(path: string, a: string, b: string): Promise<boolean> {
  return (await whatRuns(path, a)) !== (await whatRuns(path, b));
}
