import { isUtf8 } from 'node:buffer';
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';

/**
 * The Encoding Standard's "decode": a byte order mark decides, and is dropped. The standard leaves
 * unmarked bytes to the caller, and statistical detectors misjudge a short file with one accent.
 */
export function decodeBytes(bytes: Uint8Array): string {
  return legacyHookDecode(bytes, isUtf8(bytes) ? 'utf-8' : 'windows-1252');
}

/** A user's file as text with `\n` line ends, whichever editor saved it. */
export function decodeText(bytes: Uint8Array): string {
  return decodeBytes(bytes).replace(/\r\n?/g, '\n');
}
