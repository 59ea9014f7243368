import { isUtf8 } from 'node:buffer';
import { getBOMEncoding } from '@exodus/bytes/encoding-lite.js';
import { windows1252fromString, windows1252toString } from '@exodus/bytes/single-byte.js';
import { utf16fromStringLoose, utf16toStringLoose } from '@exodus/bytes/utf16.js';
import { utf8fromString, utf8toString } from '@exodus/bytes/utf8.js';

const MARK = '\uFEFF';

interface Codec {
  read: (bytes: Uint8Array) => string;
  write: (text: string) => Uint8Array;
}

function wide(order: 'uint8-le' | 'uint8-be'): Codec {
  return {
    read: (bytes) => utf16toStringLoose(bytes, order),
    write: (text) => utf16fromStringLoose(text, order) as Uint8Array,
  };
}

const CODECS = {
  'utf-8': { read: utf8toString, write: utf8fromString },
  'utf-16le': wide('uint8-le'),
  'utf-16be': wide('uint8-be'),
  // It gives back every byte that it reads, so it serves for any other encoding too.
  'windows-1252': { read: windows1252toString, write: windows1252fromString },
} satisfies Record<string, Codec>;

/** A file's text, and the way back to its bytes. */
export interface EditableText {
  /** Without the byte order mark. */
  text: string;
  encoding: keyof typeof CODECS;
  hasMark: boolean;
  /** With the mark, if the file had one. Throws on a character that the encoding lacks. */
  encode(text: string): Uint8Array;
}

export function withoutMark(text: string): string {
  return text.startsWith(MARK) ? text.slice(1) : text;
}

function encodingOf(bytes: Uint8Array): EditableText['encoding'] {
  const marked = getBOMEncoding(bytes);
  if (marked?.startsWith('utf-16') && bytes.length % 2 === 0) return marked;
  return isUtf8(bytes) ? 'utf-8' : 'windows-1252';
}

export function editableText(bytes: Uint8Array): EditableText {
  const encoding = encodingOf(bytes);
  const { read, write } = CODECS[encoding];
  const whole = read(bytes);
  const hasMark = whole.startsWith(MARK);
  return {
    text: withoutMark(whole),
    encoding,
    hasMark,
    encode: (text) => write(hasMark ? MARK + withoutMark(text) : text),
  };
}
