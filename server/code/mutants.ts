import type { LineRange } from '@/server/domain/findings/finding';
import { isInert, isLogging } from './behaviour';
import { linesOf as textLines } from './line-edits';
import {
  kindOf,
  linesOf,
  parseRunnable,
  partsOf,
  runnableLanguageOf,
  type SyntaxNode,
} from './syntax';
import { testNodes } from './tests/inline-tests';

export interface Mutant {
  line: number;
  original: string;
  mutated: string;
  /** The whole file. */
  text: string;
  /** Where the smallest expression that holds the fault begins and ends, in the file as it was. */
  span: [number, number];
  /** The function around it, and where that begins. */
  owner: { name: string | null; line: number };
  /** The file with a crash in its place, to learn whether any test gets there. */
  probe: string | null;
}

/** The node to replace, and what with. */
type Change = [SyntaxNode, string];
type Mutation = (node: SyntaxNode, language: string) => Change | null | undefined;

function swaps(pairs: string[][]): Map<string, string> {
  return new Map(pairs.flatMap(([a = '', b = '']) => [[a, b] as const, [b, a] as const]));
}

const NEGATED = swaps([
  ['===', '!=='],
  ['==', '!='],
  ['<', '>='],
  ['>', '<='],
  ['is', 'is not'],
  ['in', 'not in'],
]);
const JOINED = swaps([
  ['&&', '||'],
  ['and', 'or'],
]);
const SHIFTED = swaps([
  ['<', '<='],
  ['>', '>='],
]);
const INVERTED = swaps([
  ['+', '-'],
  ['*', '/'],
  ['+=', '-='],
  ['*=', '/='],
]);
const FLIPPED = swaps([
  ['true', 'false'],
  ['True', 'False'],
]);

const OPERATION =
  /^(binary_(expression|operator)|(comparison|boolean)_operator|augmented_assignment(_expression)?|compound_assignment_expr|assignment_(expression|statement))$/;
const STRING = /string(_literal)?$/;
const NUMBER = /^(number|integer|(int|integer|decimal_integer)_literal)$/;
const FUNCTION =
  /^(arrow_function|lambda(_expression)?|closure_expression|func_literal|function_(declaration|definition|expression|item)|(method|constructor)_(declaration|definition))$/;
const BLOCK = /^(statement_block|block|statement_list|constructor_body|program|module)$/;
const MESSAGE = /^(new )?[\w.:]*(Error|Exception|Warning|Errorf|errors\.New|panic)\(/;
// No text file holds it.
const MARKER = '\0';
const CRASHES: Record<string, string> = {
  javascript: "throw new Error('reached'); ",
  python: "raise SystemError('reached')\n",
  go: 'panic("reached"); ',
  rust: 'if true { panic!("reached") }; ',
  java: 'if (true) throw new Error("reached"); ',
};

function operator(table: Map<string, string>): Mutation {
  return (node) => {
    const [left, sign, right] = OPERATION.test(kindOf(node)) ? node.children() : [];
    const other = table.get(sign?.text() ?? '');
    const isText = [left, right].some((side) => STRING.test(kindOf(side)));
    return sign && other && !(isText && table === INVERTED) ? [sign, other] : null;
  };
}

const flipBoolean: Mutation = (node) => {
  const other = /^(true|false)$/.test(kindOf(node)) && FLIPPED.get(node.text());
  return other ? [node, other] : null;
};

/** A condition without an operator to change, such as `if (isPaid(order))`. */
const negateCondition: Mutation = (node, language) => {
  const whole = /^(if_|elif_|ternary)/.test(kindOf(node)) ? node.field('condition') : null;
  const test = kindOf(whole) === 'parenthesized_expression' ? partsOf(whole)[0] : whole;
  if (!test || OPERATION.test(kindOf(test)) || kindOf(test).startsWith('let_')) return null;
  const [, negated] = /^(?:!|not )(.*)$/s.exec(test.text()) ?? [];
  return [test, negated ?? (language === 'python' ? `not ${test.text()}` : `!(${test.text()})`)];
};

const nextNumber: Mutation = (node) =>
  NUMBER.test(kindOf(node)) && /^\d+$/.test(node.text())
    ? [node, `${Number(node.text()) + 1}`]
    : null;

const longerString: Mutation = (node) => {
  const isValue = STRING.test(kindOf(node)) && /^["'`][^"'`]/.test(node.text());
  return isValue ? [node, node.text().replace(/^./, '$&X')] : null;
};

const swallowError: Mutation = (node) => {
  const [word, error] = /^(throw|raise)_statement$/.test(kindOf(node)) ? node.children() : [];
  return word && error ? [word, 'return'] : null;
};

const returnNothing: Mutation = (node, language) => {
  const [value] = kindOf(node) === 'return_statement' ? partsOf(node) : [];
  return value && [value, { python: 'None', go: 'nil' }[language] ?? 'null'];
};

// Slips that a person might make. The rest only show whether a test looks at all.
const PLAUSIBLE = [
  operator(NEGATED),
  negateCondition,
  operator(JOINED),
  operator(INVERTED),
  operator(SHIFTED),
  flipBoolean,
];
const MUTATIONS = [...PLAUSIBLE, nextNumber, longerString, swallowError, returnNothing];

function onlyLogs(node: SyntaxNode): boolean {
  if (!kindOf(node).startsWith('if_') || node.field('alternative')) return false;
  const flat = (part: SyntaxNode): SyntaxNode[] =>
    BLOCK.test(kindOf(part)) ? partsOf(part).flatMap(flat) : [part];
  const body = node.field('consequence');
  return body !== null && flat(body).every(isLogging);
}

function isOffLimits(node: SyntaxNode): boolean {
  const kind = kindOf(node);
  if (/decorator|annotation|attribute_item|assert_statement/.test(kind)) return true;
  const isMessage = /call|new_expression|object_creation/.test(kind) && MESSAGE.test(node.text());
  return isMessage || isInert(node) || onlyLogs(node);
}

function nodesOn(node: SyntaxNode, ranges: LineRange[]): SyntaxNode[] {
  const [first, last] = linesOf(node);
  if (!ranges.some(([from, to]) => from <= last && first <= to) || isOffLimits(node)) return [];
  return [node, ...node.children().flatMap((child) => nodesOn(child, ranges))];
}

function ownerOf(node: SyntaxNode): Mutant['owner'] {
  const nameOf = (owner: SyntaxNode): string | undefined =>
    (owner.field('name') ?? owner.parent()?.field('name'))?.text();
  const owners = node.ancestors().filter((ancestor) => FUNCTION.test(kindOf(ancestor)));
  const owner = owners.find(nameOf) ?? owners.at(-1);
  return owner ? { name: nameOf(owner) ?? null, line: linesOf(owner)[0] } : { name: null, line: 0 };
}

/** Null where the statement around the node can run although the node does not. */
function crashBefore(node: SyntaxNode, language: string): Change | null {
  const line = [node, ...node.ancestors()];
  const at = line.findIndex((part) => BLOCK.test(kindOf(part.parent())));
  const isApart = (part: SyntaxNode): boolean =>
    FUNCTION.test(kindOf(part)) ||
    /^el(se|if)_|case|match_arm/.test(kindOf(part)) ||
    (kindOf(part) === 'if_statement' && kindOf(part.parent()) === 'if_statement');
  const statement = line[at];
  if (!statement || line.slice(0, at + 1).some(isApart)) return null;
  const indent = language === 'python' ? ' '.repeat(statement.range().start.column) : '';
  return [statement, `${CRASHES[language]}${indent}${statement.text()}`];
}

/** Small faults on the given lines, spread over as many of them as possible. */
export async function mutantsOf(
  { path, text, ranges }: { path: string; text: string; ranges: LineRange[] },
  { most, onlyPlausible = false }: { most: number; onlyPlausible?: boolean },
): Promise<Mutant[]> {
  const [root, language] = [await parseRunnable(path, text), runnableLanguageOf(path)];
  if (!root || !language) return [];
  const tests = (await testNodes(path, text)).map(linesOf);
  const isIn = (line: number, among: LineRange[]): boolean =>
    among.some(([from, to]) => from <= line && line <= to);
  const nodes = root.children().flatMap((child) => nodesOn(child, ranges));
  const turns = new Map<number, number>();
  const candidates = (onlyPlausible ? PLAUSIBLE : MUTATIONS).flatMap((mutation) =>
    nodes.flatMap((node) => {
      const change = mutation(node, language);
      if (!change || change[0].text() === change[1]) return [];
      const [line] = linesOf(change[0]);
      if (!isIn(line, ranges) || isIn(line, tests)) return [];
      const turn = turns.get(line) ?? 0;
      turns.set(line, turn + 1);
      return { change, line, turn };
    }),
  );

  // The tree begins at the first token, and the file perhaps before it.
  const lead = text.slice(0, Math.max(0, text.indexOf(root.text())));
  const changed = ([node, replacement]: Change): string =>
    lead +
    root.commitEdits([node.replace(replacement)]) +
    text.slice(lead.length + root.text().length);
  const spanOf = ([node]: Change): Mutant['span'] => {
    const whole = node.isNamed() ? node : (node.parent() ?? node);
    const start = changed([whole, MARKER]).indexOf(MARKER);
    return [start, start + whole.text().length];
  };
  const lineIn = (whole: string, line: number): string => textLines(whole)[line - 1]?.trim() ?? '';
  return candidates
    .sort((a, b) => a.turn - b.turn || a.line - b.line)
    .slice(0, most)
    .map(({ change, line }) => {
      const [mutated, crash] = [changed(change), crashBefore(change[0], language)];
      const lines = { line, original: lineIn(text, line), mutated: lineIn(mutated, line) };
      const place = { span: spanOf(change), owner: ownerOf(change[0]) };
      return { ...lines, ...place, text: mutated, probe: crash && changed(crash) };
    });
}
