import { expect, it } from 'vitest';
import { syntaxErrors } from './syntax';

it.each([
  ['a.ts', 'const a = <number>b;\nconst s = "", t = ``;\n'],
  ['a.jsx', 'export const A = () => <p title="">{a < b}</p>;\n'],
  ['a.cjs', '#!/usr/bin/env node\r\nclass A { #b = 1 }\r\n'],
  ['a.py', 'def f():\n    return f"{1}" + ""\n'],
  ['a.go', 'package a\n\nfunc f() string { return "" + `` }\n'],
  ['a.go', 'package a'],
  ['a.py', ''],
  ['notes.txt', '} not code {'],
])('finds nothing wrong in %s: %j', async (path, text) => {
  expect(await syntaxErrors(path, text)).toEqual([]);
});

it.each([
  ['a.ts', 'let a;\nconst = = 1;\n'],
  ['a.js', 'function f() {\n  g();\n'],
  ['a.js', 'let a;\nif (a { b() }\n'],
  ['a.py', 'a = 1\ndef f(:\n    pass\n'],
  ['a.py', 'a = 1\ndef f():\n'],
  ['a.go', 'package a\nfunc f() { g(\n'],
])('finds the error in %s: %j', async (path, text) => {
  expect((await syntaxErrors(path, text))[0]?.line).toBe(2);
});
