import { expect, it } from 'vitest';
import { decodeText } from './decode-text';

it("reads Windows-1252's own dashes and quotes", () => {
  const bytes = Buffer.from('a.ts:45\x9652 \x93caf\xe9\x94\r\n', 'latin1');
  expect(decodeText(bytes)).toBe('a.ts:45–52 “café”\n');
});

it('trusts a byte order mark over a stray byte', () => {
  const marked = Buffer.from('\ufeff---\ncafé ');
  expect(decodeText(Buffer.concat([marked, Buffer.from([0xe9])]))).toBe('---\ncafé \ufffd');
  const wide = Buffer.from('\ufeff---', 'utf16le');
  expect(decodeText(Buffer.concat([wide, Buffer.from('\n')]))).toBe('---\ufffd');
});

it.each(['é', 'café', 'name: Größe\n', '£5', '{"a":"señor"}'])(
  'reads %j however it is saved',
  (text) => {
    const wide = () => Buffer.from(`\ufeff${text}`, 'utf16le');
    const files = [
      Buffer.from(text),
      Buffer.from(`\ufeff${text}`),
      Buffer.from(text, 'latin1'),
      wide(),
      wide().swap16(),
    ];
    expect(files.map(decodeText)).toEqual(files.map(() => text));
  },
);

it('reads UTF-16 that has no mark', () => {
  const wide = () => Buffer.from('name: café\r\n', 'utf16le');
  expect([wide(), wide().swap16()].map(decodeText)).toEqual(['name: café\n', 'name: café\n']);
});
