import { decodeLines } from './files/decode-source';

/**
 * A file's name with one character for each byte. A name need not be UTF-8, so the one that people
 * are shown may lead to no file. Whatever goes back to git or to the disk is one of these.
 */
export type RawPath = string & { readonly isRaw: true };

/** The entries of a listing that git made with `-z`. */
export function splitRaw(output: Buffer): RawPath[] {
  return [...new Set(output.toString('latin1').split('\0').filter(Boolean))] as RawPath[];
}

/** Entries as git reads them with `-z`. */
export function joinRaw(entries: string[]): Buffer {
  return Buffer.from(entries.map((entry) => `${entry}\0`).join(''), 'latin1');
}

export function toRaw(path: string): RawPath {
  return Buffer.from(path).toString('latin1') as RawPath;
}

/** The name by which snapshots, diffs and findings know the file. */
export function shown(path: RawPath): string {
  return decodeLines(Buffer.from(path, 'latin1'));
}

export function onDisk(folder: string, path: RawPath): Buffer {
  return Buffer.from(`${toRaw(folder)}/${path}`, 'latin1');
}
