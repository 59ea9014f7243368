import { findKinds, linesOf, partsOf, type SyntaxNode } from '@/server/code/syntax';
import {
  ASSERTING_NAME,
  assertionAt,
  comparesNothing,
  isLiteral,
  skipAt,
  skipInBody,
  strongestSkip,
  type Assertion,
  type Skip,
  type Strength,
  type TestCase,
  type Wanted,
} from './test-case';

const SKIP_MARK =
  /(?:^@(?:unittest\.)?|\bmark\.)(skip|skipif|skipIf|skipUnless|xfail|expectedFailure)\b(\(\s*True\b)?/;
const SKIP_CALL = /^(pytest\.(skip|xfail|importorskip)|self\.skipTest)$/;
const EXPECTS = /^(raises|warns|deprecated_call|fail|fnmatch_lines)$/;
const MESSAGE_AT: Record<string, number> = { assertTrue: 1, assertFalse: 1, assertEqual: 2 };

function skipOfMark(mark: SyntaxNode): Skip | null {
  const [, name, isTrue] = SKIP_MARK.exec(mark.text()) ?? [];
  if (!name || mark.text().includes('parametrize')) return null;
  return skipAt(mark, name === 'skip' || (isTrue !== undefined && name !== 'skipUnless'));
}

function decoratorsOf(definition: SyntaxNode): SyntaxNode[] {
  const parent = definition.parent();
  return parent?.is('decorated_definition') ? partsOf(parent).slice(0, -1) : [];
}

function statementStrength(statement: SyntaxNode): Strength {
  const code = partsOf(statement)[0]?.text() ?? '';
  const [left, right] = code.split(/\s*==\s*/);
  const isTrue = (isLiteral(code) && !/^(False|0)$/.test(code)) || /\bor True$/.test(code);
  if (isTrue || comparesNothing(left, right)) return 'vacuous';
  return /^\w+$| is not None$/.test(code) && code !== 'False' ? 'weak' : 'specific';
}

function callStrength(name: string, call: SyntaxNode): Strength {
  const [first, second] = partsOf(call.field('arguments')).map((arg) => arg.text());
  if (name === 'assertTrue' && first === 'True') return 'vacuous';
  if (name === 'assertEqual' && comparesNothing(first, second)) return 'vacuous';
  return name === 'assertIsNotNone' ? 'weak' : 'specific';
}

function assertionOf(node: SyntaxNode, helpers: Set<string>): Assertion[] {
  if (node.is('assert_statement'))
    return [assertionAt(node, statementStrength(node), partsOf(node)[1])];
  if (node.is('raise_statement')) return [assertionAt(node, 'specific')];
  const name = node.field('function')?.text().split('.').at(-1) ?? '';
  const asserts = ASSERTING_NAME.test(name) || EXPECTS.test(name) || helpers.has(name);
  const message = partsOf(node.field('arguments'))[MESSAGE_AT[name] ?? -1];
  return asserts ? [assertionAt(node, callStrength(name, node), message)] : [];
}

/** Every assertion of a file, in a test or not. */
export function pythonFileAssertions(root: SyntaxNode): Assertion[] {
  return findKinds(root, 'assert_statement', 'call').flatMap((node) =>
    assertionOf(node, new Set()),
  );
}

function nameOf(definition: SyntaxNode): string {
  return definition.field('name')?.text() ?? '';
}

function isTest(definition: SyntaxNode): boolean {
  return (
    nameOf(definition).startsWith('test') &&
    !definition.ancestors().some((outer) => outer.is('function_definition')) &&
    !decoratorsOf(definition).some((decorator) => /^@[\w.]*fixture/.test(decorator.text()))
  );
}

/** pytest and unittest. */
export function pythonTests(root: SyntaxNode, wanted: Wanted): TestCase[] {
  const functions = findKinds(root, 'function_definition');
  const asserting = functions.filter((node) => /\b(assert|raise)/.test(node.text()));
  const helpers = new Set(asserting.map(nameOf));
  const moduleMarks = partsOf(root).filter((node) => /^pytestmark\b/.test(node.text()));
  const maySkip = root.text().includes('skip');
  const candidates = functions.filter(isTest).filter((node) => maySkip || wanted(linesOf(node)));

  return candidates.map((test) => {
    const classes = test.ancestors().filter((outer) => outer.is('class_definition'));
    const chain = [...classes.reverse(), test];
    const body = test.field('body') ?? test;
    const nodes = findKinds(body, 'assert_statement', 'raise_statement', 'call');
    const skipCalls = nodes.filter((node) => SKIP_CALL.test(node.field('function')?.text() ?? ''));
    const [needsModule] = skipCalls.filter((call) => call.text().includes('importorskip'));
    return {
      name: chain.map(nameOf).join(' > '),
      lines: linesOf(test),
      skip: strongestSkip([
        ...[...moduleMarks, ...chain.flatMap(decoratorsOf)].map(skipOfMark),
        needsModule ? skipAt(needsModule, false) : skipInBody(partsOf(body), skipCalls),
      ]),
      assertions: nodes.flatMap((node) => assertionOf(node, helpers)),
    };
  });
}
