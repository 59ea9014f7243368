import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { mayBehaveDifferently } from './behaviour';
import { mutantsOf } from './mutants';
import { findKinds, parseRunnable } from './syntax';

const mutants = (path: string, text: string, onlyPlausible = true) =>
  mutantsOf({ path, text, ranges: [[1, Infinity]] }, { most: 100, onlyPlausible });
const mutated = async (path: string, text: string) =>
  (await mutants(path, text)).map((one) => one.mutated);

const SAMPLES = {
  'a.ts':
    "\n// café ☕\nexport function f(a: number, on: boolean): string {\n  if (a < 2 && on) throw new Error('no');\n  return `é${a + 1}`;\n}\n",
  'a.py':
    '# café ☕\ndef f(a, on):\n    if a < 2 and on:\n        raise ValueError("no")\n    return a + 1\n',
  'a.go':
    'package a\n\n// café ☕\nfunc f(a int, on bool) int {\n\tif a < 2 && on {\n\t\treturn 0\n\t}\n\treturn a + 1\n}\n',
  'a.rs':
    '// café ☕\nfn f(a: i32, on: bool) -> i32 {\n    if a < 2 && on {\n        return 0;\n    }\n    a + 1\n}\n',
  'A.java':
    '// café ☕\nclass A {\n  int f(int a, boolean on) {\n    if (a < 2 && on) return 0;\n    return a + 1;\n  }\n}\n',
};

describe('mutants', () => {
  it.each(Object.entries(SAMPLES))(
    'of %s are slips in operators, in the function',
    async (path, text) => {
      const found = await mutants(path, text);
      expect(
        found.map((one) =>
          /a (\S+) [12]( \S+ on)?/.exec(one.mutated)?.[0]?.replace('and', '&&').replace('or', '||'),
        ),
      ).toEqual(['a >= 2 && on', 'a - 1', 'a < 2 || on', 'a <= 2 && on']);
      expect(new Set(found.map(({ owner }) => owner.name))).toEqual(new Set(['f']));
    },
  );

  it('change one chosen line and no other, and still parse', async () => {
    const cases = fc.tuple(
      fc.constantFrom(...Object.entries(SAMPLES)),
      fc.integer({ min: 1, max: 8 }),
      fc.constantFrom('\n', '\r\n'),
    );
    const property = fc.asyncProperty(cases, async ([[path, plain], line, end]) => {
      const text = plain.replaceAll('\n', end);
      for (const mutant of await mutantsOf({ path, text, ranges: [[line, line]] }, { most: 100 })) {
        const lines = mutant.text.split('\n');
        expect(text.split('\n').flatMap((was, at) => (was === lines[at] ? [] : at + 1))).toEqual([
          line,
        ]);
        for (const variant of [mutant.text, mutant.probe ?? ''])
          expect(findKinds((await parseRunnable(path, variant))!, 'ERROR')).toEqual([]);
      }
    });
    await fc.assert(property, { seed: 16, numRuns: 120 });
  });

  it.each([
    [
      'a.ts',
      "console.log(a + 1);\nthis.logger.debug(a > 1);\nif (a > 1) {\n  console.warn('big');\n}\n",
    ],
    [
      'a.ts',
      "type On = true;\ninterface A { on: false }\nthrow new RangeError(`${a + 1}`);\nconst s = 'a' + b;\n",
    ],
    [
      'a.py',
      'if TYPE_CHECKING:\n    x = 1 + 1\nlogger.info("%d", a + 1)\nraise ValueError(a + 1)\nassert a > 1\n',
    ],
    [
      'a.go',
      'package a\nfunc f() error {\n\tlog.Printf("%d", a+1)\n\treturn fmt.Errorf("%d", a+1)\n}\n',
    ],
    [
      'a.rs',
      'fn f() { println!("{}", a + 1); }\n#[cfg(test)]\nmod tests { fn g() -> bool { 1 < 2 } }\n',
    ],
    [
      'A.java',
      'class A { void f() { LOG.info(a + b); throw new IllegalStateException(a + b); } }\n',
    ],
  ])('spare logging, messages, types and tests in %s', async (path, text) => {
    expect(await mutated(path, text)).toEqual([]);
  });

  it('have no probe where the statement can run without them', async () => {
    const found = await mutants(
      'a.js',
      'function f(a) {\n  if (a) return;\n  else if (a > 1) go();\n  use(() => a + 1);\n}\n',
    );
    expect(found.map(({ line, probe }) => [line, probe !== null])).toEqual([
      [2, true],
      [3, false],
      [4, false],
      [3, false],
    ]);
  });
});

describe('a change of behaviour', () => {
  it.each([
    [
      'a.ts',
      "function f(a) { return g(a, 'x') }",
      'import type { A } from "./a";\n// Why.\nfunction f<T>(a?: A): T {\n  console.log(a);\n  return g(a! as T, "x",);\n}\nexport type B = A;',
    ],
    [
      'a.py',
      'def f(a):\n    return a\n',
      'from typing import Any\ndef f(a: Any) -> Any:\n    """Gives a."""\n    return a  # itself\n',
    ],
    ['a.rs', 'fn f() {}\n', '/// Does nothing.\npub fn f() {}\n#[test]\nfn t() { f() }\n'],
  ])('is not layout, comments, types, logging or tests in %s', async (path, a, b) => {
    expect(await mayBehaveDifferently(path, a, b)).toBe(false);
  });

  it.each([
    ['a.ts', "split(',')", "split(';')"],
    ['a.ts', 'a.b', 'a?.b'],
    ['a.py', 'if a:\n    b()\nc()\n', 'if a:\n    b()\n    c()\n'],
    ['a.py', 'x = a[1:]\n', 'x = a[:1]\n'],
    ['a.py', 'x = "a\\n"\n', 'x = "b\\n"\n'],
    ['a.go', 'package a\nvar x = "a"\n', 'package a\nvar x = "b"\n'],
    ['a.rs', 'fn f() { a as u8; }', 'fn f() { a as u16; }'],
  ])('may be as small as this in %s: %s', async (path, a, b) => {
    expect(await mayBehaveDifferently(path, a, b)).toBe(true);
  });
});
