import { isUtf8 } from 'node:buffer';
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';

/**
 * The Encoding Standard's "decode": a byte order mark decides, and is dropped. The standard leaves
 * unmarked bytes to the caller, and statistical detectors misjudge a short file with one accent.
 */
export function decodeBytes(
  bytes: Uint8Array,
  ifUnmarked = isUtf8(bytes) ? 'utf-8' : 'windows-1252',
): string {
  return legacyHookDecode(bytes, ifUnmarked);
}

/** A user's file as text, whichever editor saved it. */
export function decodeFile(bytes: Uint8Array): string {
  // Every format that we read starts with an ASCII character, so a zero byte there is UTF-16.
  const wide = ['utf-16be', 'utf-16le'][bytes.subarray(0, 2).indexOf(0)];
  return decodeBytes(bytes, wide);
}

/** As `decodeFile`, with `\n` line ends. */
export function decodeText(bytes: Uint8Array): string {
  return decodeFile(bytes).replace(/\r\n?/g, '\n');
}
