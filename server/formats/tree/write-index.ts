import { posix } from 'node:path';
import { groupBy } from '@/server/domain/collections';
import { compareText, jsonFile } from '@/server/formats/stable-json';
import { sha256 } from '@/server/platform/hash';

export interface IndexEntry {
  path: string;
  hash: string;
  lines: number;
}

const NEWLINE = 0x0a;

interface Directory {
  hash: string;
  files: string[];
  dirs: string[];
}

export function indexEntry(path: string, bytes: Buffer): IndexEntry {
  return { path, hash: sha256(bytes), lines: countLines(bytes) };
}

/**
 * The merkle index of a tree that is one folder deep. A directory's hash is that of a line
 * `<hash> <name>` for each of its files and then each of its folders, in order of name.
 */
export function writeIndex(entries: IndexEntry[], generated: string): string {
  const files = entries.toSorted((a, b) => compareText(a.path, b.path));
  const inFolder = groupBy(files, ({ path }) => posix.dirname(path));
  const filesOf = (folder: string): Entry[] =>
    (inFolder.get(folder) ?? []).map(({ path, hash }) => ({ name: posix.basename(path), hash }));
  const folders = [...inFolder.keys()]
    .filter((name) => name !== '.')
    .sort(compareText)
    .map((name) => [name, directory(filesOf(name), [])] as const);
  const root = directory(
    filesOf('.'),
    folders.map(([name, { hash }]) => ({ name, hash })),
  );
  return jsonFile({
    version: '1.0.0',
    generated,
    root: root.hash,
    files: Object.fromEntries(files.map(({ path, hash, lines }) => [path, { hash, lines }])),
    directories: Object.fromEntries([['.', root], ...folders]),
  });
}

interface Entry {
  name: string;
  hash: string;
}

function directory(files: Entry[], dirs: Entry[]): Directory {
  const listing = [...files, ...dirs].map(({ name, hash }) => `${hash} ${name}\n`).join('');
  const names = (entries: Entry[]): string[] => entries.map(({ name }) => name);
  return { hash: sha256(listing), files: names(files), dirs: names(dirs) };
}

function countLines(bytes: Buffer): number {
  let lines = 0;
  for (let start = 0; start < bytes.length; lines += 1) {
    start = bytes.indexOf(NEWLINE, start) + 1 || bytes.length;
  }
  return lines;
}
