import { findKinds, linesOf, partsOf, type SyntaxNode } from '@/server/code/syntax';
import {
  assertionAt,
  comparesNothing,
  skipInBody,
  type Assertion,
  type Strength,
  type TestCase,
  type Wanted,
} from './test-case';

const T_PARAMETER = /^\(\s*(\w+)\s+\*testing\.T\s*\)$/;
const FAILS = /^(Errorf?|Fatalf?|Fail|FailNow)$/;

function strengthOf(method: string, [, first, second]: string[]): Strength {
  if (method === 'True' && first === 'true') return 'vacuous';
  if (method === 'Equal' && comparesNothing(first, second)) return 'vacuous';
  return method === 'NotNil' ? 'weak' : 'specific';
}

/** Whatever is handed the test's `t` can fail it. */
function assertionOf(call: SyntaxNode, t: string): Assertion[] {
  const callee = call.field('function')?.text() ?? '';
  const [receiver, method = ''] = callee.split('.');
  const args = partsOf(call.field('arguments'));
  const texts = args.map((arg) => arg.text());
  const runsElsewhere = callee === `${t}.Run` && !args.at(-1)?.is('func_literal');
  const asserts = (receiver === t && FAILS.test(method)) || texts.includes(t) || callee === 'panic';
  return asserts || runsElsewhere ? [assertionAt(call, strengthOf(method, texts))] : [];
}

/** The testing package, with or without testify. */
export function goTests(root: SyntaxNode, wanted: Wanted): TestCase[] {
  return findKinds(root, 'function_declaration').flatMap((test) => {
    const name = test.field('name')?.text() ?? '';
    const t = T_PARAMETER.exec(test.field('parameters')?.text() ?? '')?.[1];
    if (!name.startsWith('Test') || !t || !wanted(linesOf(test))) return [];
    const calls = findKinds(test, 'call_expression');
    const skipCalls = calls.filter((call) => call.text().startsWith(`${t}.Skip`));
    const [statements] = partsOf(test.field('body'));
    return {
      name,
      lines: linesOf(test),
      skip: skipInBody(partsOf(statements), skipCalls),
      assertions: calls.flatMap((call) => assertionOf(call, t)),
    };
  });
}
