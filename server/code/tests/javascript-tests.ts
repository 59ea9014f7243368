import { findKinds, linesOf, partsOf, type SyntaxNode } from '@/server/code/syntax';
import type { LineRange } from '@/server/domain/findings/finding';
import { assertingHelpers, javascriptAssertions } from './javascript-assertions';
import {
  skipAt,
  skipInBody,
  strongestSkip,
  type Skip,
  type TestCase,
  type Wanted,
} from './test-case';

const MODIFIERS =
  '(\\.(only|skip|todo|fixme|concurrent|serial|parallel|sequential|fail|fails|failing|each|for|skipIf|runIf))*';
const TEST = new RegExp(`^([xf]?(it|test|specify)|t\\.test|Deno\\.test)${MODIFIERS}$`);
const SUITE = new RegExp(`^([xf]?(describe|context|suite)|test\\.describe)${MODIFIERS}$`);
const ALWAYS_SKIPPED = /^x|\.(skip|todo|fixme)\b/;
const SKIP_CALL = /^(((this|t|ctx|context)\.)?skip|t\.todo|test\.(skip|fixme)|pending)$/;

interface Block {
  kind: 'test' | 'suite';
  call: SyntaxNode;
  range: ReturnType<SyntaxNode['range']>;
  title: string;
  body: SyntaxNode | undefined;
  skip: Skip | null;
}

/** `it['skip'].each([1])` is read as `it.skip.each`. */
function calleeOf(node: SyntaxNode | null): string {
  if (!node) return '';
  if (node.is('call_expression')) return calleeOf(node.field('function'));
  if (node.is('identifier') || node.is('this')) return node.text();
  const key = node.field('property') ?? node.field('index');
  return key ? `${calleeOf(node.field('object'))}.${key.text().replace(/['"`]/g, '')}` : '';
}

function isFunction(node: SyntaxNode): boolean {
  return node.is('arrow_function') || node.is('function_expression');
}

function declaredSkip(call: SyntaxNode, callee: string, args: SyntaxNode[]): Skip | null {
  if (ALWAYS_SKIPPED.test(callee)) return skipAt(call, true);
  if (/\.(skipIf|runIf)\b/.test(callee)) {
    return skipAt(call, /skipIf\(true\)|runIf\(false\)/.test(call.field('function')?.text() ?? ''));
  }
  const option = partsOf(args.find((arg) => arg.is('object'))).find((part) =>
    /^['"]?(skip|todo)['"]?(?!\w)(?!\s*:\s*false$)/.test(part.text()),
  );
  if (!option) return null;
  return skipAt(option, /^(true$|['"`])/.test(option.field('value')?.text() ?? ''));
}

function blockOf(call: SyntaxNode): Block | null {
  const callee = calleeOf(call.field('function'));
  if (!TEST.test(callee) && !SUITE.test(callee)) return null;
  const args = partsOf(call.field('arguments'));
  const [name] = args;
  const body = args.slice(1).find(isFunction);
  const isTitled = name?.is('string') || name?.is('template_string');
  const makesAnother = call.parent()?.field('function')?.id() === call.id();
  if (!name || makesAnother || !(isTitled || body)) return null;
  return {
    kind: TEST.test(callee) ? 'test' : 'suite',
    call,
    range: call.range(),
    title: isTitled ? name.text().slice(1, -1) : name.text(),
    body: body ?? args.slice(1).findLast((arg) => !arg.is('object') && !arg.is('number')),
    skip: declaredSkip(call, callee, args),
  };
}

function skipInside(body: SyntaxNode, calls: SyntaxNode[]): Skip | null {
  if (!/skip|todo|fixme|pending|return/.test(body.text())) return null;
  const skipCalls = calls.filter((call) => {
    return SKIP_CALL.test(call.field('function')?.text() ?? '') && blockOf(call) === null;
  });
  const isConditional = (call: SyntaxNode): boolean => {
    const [first] = partsOf(call.field('arguments'));
    return first !== undefined && !/^(true$|['"`])/.test(first.text());
  };
  return strongestSkip([
    skipInBody(
      partsOf(body.field('body')),
      skipCalls.filter((call) => !isConditional(call)),
    ),
    ...skipCalls.filter(isConditional).map((call) => skipAt(call, false)),
  ]);
}

function testOf({ call, body }: Block, chain: Block[], helpers: Set<string>): TestCase {
  const calls = body ? findKinds(body, 'call_expression') : [];
  return {
    name: chain.map((block) => block.title).join(' > '),
    lines: linesOf(call),
    skip: strongestSkip([
      ...chain.map((block) => block.skip),
      body ? skipInside(body, calls) : skipAt(call, true),
    ]),
    assertions: body ? javascriptAssertions(body, calls, helpers) : [],
  };
}

interface Outline {
  /** Each test after the suites around it. */
  tests: { block: Block; chain: Block[]; lines: LineRange }[];
  helpers?: Set<string>;
}

/** A review asks several times about one tree, and each search reads all of it. */
const outlines = new WeakMap<SyntaxNode, Outline>();

function outlineOf(root: SyntaxNode): Outline {
  const calls = root.findAll({
    rule: {
      kind: 'call_expression',
      regex: '^([xf]?(it|test|specify|describe|context|suite)|t|Deno)\\b',
    },
  });
  const tests: Outline['tests'] = [];
  let chain: Block[] = [];
  for (const block of calls.flatMap((call) => blockOf(call) ?? [])) {
    const { start } = block.range;
    chain = [...chain.filter((outer) => outer.range.end.index > start.index), block];
    if (block.kind === 'test') tests.push({ block, chain, lines: linesOf(block.call) });
  }
  return { tests };
}

/** Jest, Vitest, Mocha, Jasmine, AVA, Playwright and node:test. */
export function javascriptTests(root: SyntaxNode, wanted: Wanted): TestCase[] {
  const outline = outlines.get(root) ?? outlineOf(root);
  outlines.set(root, outline);
  return outline.tests
    .filter(({ lines, chain }) => wanted(lines) || chain.some(({ skip }) => skip !== null))
    .map(({ block, chain }) => testOf(block, chain, (outline.helpers ??= assertingHelpers(root))));
}
