import { isUtf8 } from 'node:buffer';
import { getBOMEncoding } from '@exodus/bytes/encoding-lite.js';
import { decodeBytes } from '@/server/formats/decode-text';

/** Git's own test for binary content is a zero byte this near the start. */
const SNIFFED_LENGTH = 8000;

/**
 * Git's output joins names and lines from files of any encoding. Decoding each by itself makes a
 * file, its diff and a search in it agree, though each sees different lines.
 */
export function decodeLines(bytes: Buffer): string {
  // This keeps a UTF-8 mark, which to git is part of the first line.
  if (isUtf8(bytes)) return bytes.toString();
  return bytes
    .toString('binary')
    .split(/(?<=\0|\n)/)
    .map((line) => decodeBytes(Buffer.from(line, 'binary')))
    .join('');
}

/** A file's text, or null if it is binary. */
export function decodeSource(bytes: Buffer): string | null {
  const isWide = getBOMEncoding(bytes)?.startsWith('utf-16');
  if (!isWide && bytes.subarray(0, SNIFFED_LENGTH).includes(0)) return null;
  const text = isWide ? decodeBytes(bytes) : decodeLines(bytes);
  if (isWide && text.slice(0, SNIFFED_LENGTH).includes('\0')) return null;
  // Postgres cannot store a stray zero.
  return text.replaceAll('\0', '\uFFFD');
}
