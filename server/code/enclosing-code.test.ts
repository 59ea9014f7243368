import { expect, it } from 'vitest';
import { CodeFile } from './code-file';
import { enclosingCode } from './enclosing-code';

/** Asks about the line that holds HERE. */
function around(path: string, text: string) {
  return enclosingCode(new CodeFile(path, text), [
    text.split('\n').findIndex((line) => /HERE/.test(line)) + 1,
  ]);
}

it.each([
  [
    'a.ts',
    'let a;\n\n/** Why. */\nexport const f = () => {\n  [].map(() => {\n    HERE;\n  });\n};\nlet b;',
    [3, 8],
  ],
  ['a.js', 'class A {\n  f() {}\n  *g() {\n    HERE;\n  }\n}', [3, 5]],
  ['a.js', '// Licence\n\nfunction* f() {\n  HERE;\n}', [3, 5]],
  [
    'a.test.tsx',
    "describe.each([1])('a', () => {\n  let a;\n  it('b', () => {\n    HERE;\n  });\n});",
    [3, 5],
  ],
  ['a.py', 'class A:\n  a = 1\n  @cached\n  def f(self):\n    HERE\n    pass\n  b = 1', [3, 6]],
  ['a.go', 'package a\n// F does.\nfunc (a A) F() {\n  HERE()\n}\nvar b = 1', [2, 5]],
  ['a.rs', 'impl A {\n  #[inline]\n  fn f() {\n    HERE;\n  }\n}', [2, 5]],
  ['A.java', 'class A {\n  /** Why. */\n  @Override\n  void f() {\n    HERE();\n  }\n}', [2, 6]],
  ['A.kt', 'class A {\n  fun f() {\n    HERE()\n  }\n}', [2, 4]],
  ['A.cs', 'class A {\n  void F() {\n    HERE();\n  }\n}', [2, 4]],
  ['a.c', 'int a;\nint f(void) {\n  HERE();\n}', [2, 4]],
  ['a.php', '<?php\nclass A {\n  function f() {\n    HERE();\n  }\n}', [3, 5]],
  ['a_spec.rb', "RSpec.describe A do\n  it 'b' do\n    HERE\n  end\nend", [2, 4]],
])('finds the function in %s', async (path, text, lines) => {
  expect(await around(path, text)).toEqual([lines]);
});

it('finds nothing outside a function, or in a language that it cannot parse', async () => {
  expect(await around('a.js', 'function f() {}\nHERE;')).toEqual([]);
  expect(await around('a.lua', 'function f()\n  HERE()\nend')).toEqual([]);
});

it('gives the opening of a very long function, the lines nearby, and an inner one whole', async () => {
  const steps = (amount: number) => 'step();\n'.repeat(amount);
  const text = `function f() {\n${steps(300)}function g() {\nHERE;\n${steps(50)}}\n${steps(300)}}`;
  expect(await around('a.js', text)).toEqual([
    [302, 354],
    [273, 333],
    [1, 8],
  ]);
});
