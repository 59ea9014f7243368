import { isUtf8 } from 'node:buffer';
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';

/** The Encoding Standard leaves this to the caller, and detectors misjudge a short file with one accent. */
function ifUnmarked(bytes: Uint8Array): string {
  // Every format that we read starts with an ASCII character.
  if (bytes[0] && bytes[1] === 0) return 'utf-16le';
  if (bytes[0] === 0 && bytes[1]) return 'utf-16be';
  return isUtf8(bytes) ? 'utf-8' : 'windows-1252';
}

/** The Encoding Standard's "decode": a byte order mark decides, and is dropped. */
export function decodeBytes(bytes: Uint8Array): string {
  return legacyHookDecode(bytes, ifUnmarked(bytes));
}

/** A user's file as text with `\n` line ends, whichever editor saved it. */
export function decodeText(bytes: Uint8Array): string {
  return decodeBytes(bytes).replace(/\r\n?/g, '\n');
}
