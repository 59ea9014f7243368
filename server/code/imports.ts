import { posix } from 'node:path';
import { escapeRegExp } from '@/server/domain/words';

const IMPORT_LINE = /\b(import|require|from|use|include|using)\b/;

/** `cart` for `src/cart.ts`, `cart/index.ts`, `cart.test.ts`, `test_cart.py` and `CartTest.java`. */
export function stemOf(path: string): string {
  const name = posix.basename(path).replace(/(?<!^)\..*$/, '');
  const stem = name.replace(/^test[_-]|[_-](test|spec)$|(?<=[a-z])Tests?$/, '');
  const isEntry = /^(index|__init__|mod)$/.test(stem) && path.includes('/');
  return (isEntry ? posix.basename(posix.dirname(path)) : stem).toLowerCase();
}

/** Goes by name, so that it serves every language and every path alias. */
export function importsFile(text: string | null, path: string): boolean {
  // Go imports a folder, on a line of its own inside a block.
  if (path.endsWith('.go') && text?.includes(`/${posix.dirname(path)}"`)) return true;
  const stem = escapeRegExp(stemOf(path));
  const quoted = `['"</]${stem}(/index)?(\\.\\w+)?['">]`;
  const bare = `^\\s*(from|import|use|using)\\s[^'"]*\\b${stem}\\b[^'"]*$`;
  const names = new RegExp(`${quoted}|${bare}`, 'i');
  return (text ?? '').split('\n').some((line) => IMPORT_LINE.test(line) && names.test(line));
}

/** The files of a Go package use each other without importing. */
export function sharesPackage(a: string, b: string): boolean {
  return a.endsWith('.go') && b.endsWith('.go') && posix.dirname(a) === posix.dirname(b);
}

/** Whether code reads a file by its name, as in `readFileSync('certs/ca.pem')`. */
export function quotesFile(text: string | null, path: string): boolean {
  return new RegExp(`['"\`/]${escapeRegExp(posix.basename(path))}['"\`]`).test(text ?? '');
}
