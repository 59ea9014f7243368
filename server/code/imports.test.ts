import { describe, expect, it } from 'vitest';
import { importsFile, importsOf, usesOf } from './imports';
import { grammarOf, languageOf, syntaxErrors } from './syntax';

/** Each import as `specifier imported>local …`. */
async function read(path: string, text: string) {
  return (await importsOf(path, text)).map(({ specifier, bindings }) =>
    [specifier, ...bindings.map(({ imported, local }) => `${imported}>${local}`)].join(' '),
  );
}

it.each([
  ['a.ts', "import a, {\n  b as c, // why\n  type D,\n} from './x';", ['./x default>a b>c D>D']],
  ['a.ts', "import * as n from 'x'; import 'y'; import e = require('z');", ['x *>n', 'y', 'z *>e']],
  ['a.ts', "export { f as g } from 'x'; export * from 'y'; export const z = 'z';", ['x', 'y']],
  ['a.ts', "const { i: j, k, l = 1, m: n = 2, ...o } = await import('x');", ['x i>j k>k l>l m>n']],
  [
    'a.js',
    "const a = require('x'), b = require('y').c, d = require('z')();",
    ['x *>a', 'y c>b', 'z'],
  ],
  ['a.js', "require(join(here, 'x.js')); require(name); require.resolve(`y`);", ['x.js', 'y']],
  ['a.js', "new URL('./x.js', import.meta.url); new URL('y', base);", ['./x.js']],
  [
    'a.vue',
    "<script>import A from './A.vue'</script><style>@import 'b';</style>",
    ['./A.vue default>A', 'b'],
  ],
  ['a.css', "@import url('z.css');\n@import 'w';", ['z.css', 'w']],
  ['a.py', 'import a.b as c, d.e', ['a.b *>c', 'd.e *>d.e']],
  ['a.py', 'from ..x import (\n  y as z,\n  w,\n)\nfrom . import *', ['..x y>z w>w', '. *>*']],
  [
    'a.go',
    'package a\nimport (\nx "m/b"\n. "c"\n_ "d"\n"m/e/v2"\n)',
    ['m/b *>x', 'c *>*', 'd', 'm/e/v2 *>e'],
  ],
  ['A.java', 'import a.B; import static a.B.c; import d.*;', ['a B>B', 'a.B c>c', 'd *>*']],
  ['A.kt', 'import a.B as C\nimport d.*\n', ['a B>C', 'd *>*']],
  ['A.cs', 'using A.B; using static A.C; using X = A.D;', ['A.B *>*', 'A.C *>*', 'A.D *>X']],
  [
    'a.rs',
    'pub use a::{b as c, /* why */ d::{self, E}, f::*};',
    ['a b>c', 'a d>d', 'a::d E>E', 'a::f *>*'],
  ],
  ['a.rs', 'mod m; mod here {} extern crate q as r; use s;', ['m *>m', 'q *>r', 's *>s']],
  ['a.rb', "require 'a/b'\nrequire_relative('c')\nautoload :D, 'd'", ['a/b', 'c', 'd']],
  ['a.c', '#include "a.h"\n#ifdef B\n#include <b/c.h>\n#endif\n#pragma "d"\n', ['a.h', 'b/c.h']],
  ['a.m', '#import "A.h"\n@implementation A\n@end\n', ['A.h']],
  ['a.php', '<?php use A\\B as C; use A\\{D, E as F};', ['A B>C', 'A D>D', 'A E>F']],
  ['a.php', "<?php require_once __DIR__ . '/x.php'; class K { use T; }", ['T *>T', '/x.php']],
  ['notes.txt', "import a from 'x'", []],
])('reads %s: %j', async (path, text, expected) => {
  expect(await read(path, text)).toEqual(expected);
});

it.each([
  [
    'a.ts',
    "// import a from './cart'\n/* require('./cart') */ f(`\nimport './cart'`, \"require('./cart')\");",
  ],
  ['a.vue', "<!-- <script>import './cart'</script> --><p>import './cart'</p>"],
  ['a.css', "/* @import 'cart'; */ a { content: \"@import 'cart'\" }"],
  ['a.py', '# import cart\n"""\nfrom cart import total\n"""'],
  ['a.go', 'package a\n// import "m/cart"\nvar s = `\nimport "m/cart"`'],
  ['A.java', '/*\nimport a.Cart;\n*/ class A { String s = """\nimport a.Cart;\n"""; }'],
  ['A.kt', '/*\nimport a.Cart\n*/\nval s = """\nimport a.Cart\n"""'],
  ['A.cs', '/*\nusing Cart;\n*/ class A { string s = @"\nusing Cart;"; }'],
  ['a.rs', '/*\nuse cart;\n*/ const S: &str = "\nuse cart;";'],
  ['a.rb', "# require 'cart'\ns = <<~TEXT\n  require 'cart'\nTEXT\n"],
  ['a.cpp', '// #include "cart.h"\nauto s = R"(\n#include "cart.h"\n)";'],
  ['a.php', "<?php // require 'cart.php';\n$s = \"require 'cart.php'\";"],
])('takes nothing in the comments and strings of %s for an import', async (path, text) => {
  expect(await read(path, text)).toEqual([]);
});

it('finds the imports of a file that does not parse', async () => {
  expect(await read('a.ts', "import a from 'x';\nfunction (( {")).toEqual(['x default>a']);
});

describe('importsFile', () => {
  it.each([
    ['a.ts', "import '@/shop/cart.js'", 'src/shop/cart.ts', true],
    ['a.ts', "import './cart'", 'cart/index.ts', true],
    ['a.ts', "import { cart } from './shopping-cart'", 'cart.ts', false],
    ['a.py', 'from shop import (\n  cart,\n)', 'shop/cart.py', true],
    ['a.py', 'import basket as cart', 'cart.py', false],
    ['A.java', 'import static shop.Cart.total;', 'src/shop/Cart.java', true],
    ['a.rs', 'use crate::cart::total;', 'src/cart/mod.rs', true],
    ['a.c', '#include <shop/cart.h>\n', 'src/cart.c', true],
    ['a.go', 'package a\nimport "m/shop/cart"', 'shop/cart/total.go', true],
    ['a.go', 'package a\nimport "m/cart"', 'api/cart/cart.go', true],
    ['a.go', 'package a\nimport ("errors")', 'shop/errors.go', false],
  ])('%s with %j imports %s: %s', async (path, text, other, expected) => {
    expect(importsFile(await importsOf(path, text), other)).toBe(expected);
  });
});

it.each(['A.java', 'a.rs', 'a.c', 'a.vue'])(
  'leaves %s unknown to rules and gates',
  async (path) => {
    expect([grammarOf(path), languageOf(path), await syntaxErrors(path, '((')]).toEqual([
      null,
      null,
      [],
    ]);
  },
);

it('goes by mention only in a language that it cannot parse, and only within that language', async () => {
  const inScala = await usesOf('Shop.scala', 'import shop.Cart');
  expect(['Cart.scala', 'Till.scala', 'cart.ts'].map(inScala)).toEqual([true, false, false]);
  expect((await usesOf('shop.ts', '// import cart'))('cart.ts')).toBe(false);
});
