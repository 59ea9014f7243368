import { isUtf8 } from 'node:buffer';

const UTF_16_MARKS: Record<string, string> = { fffe: 'utf-16le', feff: 'utf-16be' };

/** Git's own test for binary content is a zero byte this near the start. */
const SNIFFED_LENGTH = 8000;

/**
 * UTF-8, with any line or field that is not read as Latin-1. Deciding line by line makes a file,
 * its diff and a search in it agree, though each sees different lines.
 */
export function decodeLines(bytes: Buffer): string {
  if (isUtf8(bytes)) return bytes.toString();
  return bytes
    .toString('latin1')
    .split(/(?<=\0|\n)/)
    .map((line) => {
      const original = Buffer.from(line, 'latin1');
      return isUtf8(original) ? original.toString() : line;
    })
    .join('');
}

/** A file's text, or null if it is binary. */
export function decodeSource(bytes: Buffer): string | null {
  const utf16 = UTF_16_MARKS[bytes.toString('hex', 0, 2)];
  if (!utf16 && bytes.subarray(0, SNIFFED_LENGTH).includes(0)) return null;
  const text = utf16 ? new TextDecoder(utf16).decode(bytes) : decodeLines(bytes);
  if (utf16 && text.slice(0, SNIFFED_LENGTH).includes('\0')) return null;
  // Postgres cannot store a stray zero.
  return text.replaceAll('\0', '\uFFFD');
}
