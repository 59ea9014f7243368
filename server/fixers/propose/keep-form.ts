import { toLf, withLineEndsOf } from '@/server/code/line-ends';
import { decodeSource } from '@/server/git/files/decode-source';
import { editableText } from '@/server/git/files/editable-text';
import { readBlobs } from '@/server/git/files/read-blobs';
import { MODES, type TreeEntry } from '@/server/git/files/tree-entries';
import {
  applyPatch,
  differences,
  patchBetween,
  storeBlob,
  withEntries,
} from '@/server/git/patches/patches';
import type { Assignment, Work } from './fixer';
import { keepNames } from './keep-names';

interface Rewritten {
  before: TreeEntry & { bytes: Buffer };
  after: TreeEntry & { bytes: Buffer };
}

function isFile({ mode }: TreeEntry): boolean {
  return mode === MODES.file || mode === MODES.executable;
}

/** The text files that both trees have, with other contents. */
async function rewrittenFiles(repo: string, base: string, tree: string): Promise<Rewritten[]> {
  const [older, newer] = await Promise.all([
    differences(repo, tree, base),
    differences(repo, base, tree),
  ]);
  const originals = new Map(older.filter(isFile).map((entry) => [entry.raw, entry]));
  const pairs = newer.filter(isFile).flatMap((after) => {
    const before = originals.get(after.raw);
    return before && before.id !== after.id ? [{ before, after }] : [];
  });
  const ids = pairs.flatMap(({ before, after }) => [before.id, after.id]);
  const blobs = await readBlobs(repo, ids);
  return pairs.flatMap(({ before, after }) => {
    const [was, is] = [blobs.get(before.id), blobs.get(after.id)];
    if (!was || !is || decodeSource(was) === null || decodeSource(is) === null) return [];
    return [{ before: { ...before, bytes: was }, after: { ...after, bytes: is } }];
  });
}

/** A tool that reads other bytes as UTF-8 writes each back as U+FFFD. */
function isGarbled({ before, after }: Rewritten): boolean {
  const [was, is] = [editableText(before.bytes), editableText(after.bytes)];
  return was.encoding === 'windows-1252' && is.text.includes('\uFFFD');
}

/** Null where the text is the same, so that a change of form is the whole point of the edit. */
function inOldForm({ before, after }: Rewritten): Uint8Array | null {
  const [was, is] = [editableText(before.bytes), editableText(after.bytes)];
  if (toLf(was.text) === toLf(is.text)) return null;
  return (was.hasMark ? was : is).encode(withLineEndsOf(was.text, is.text));
}

async function restore(repo: string, file: Rewritten): Promise<TreeEntry | null> {
  const { before, after } = file;
  const bytes = inOldForm(file);
  const mode = before.mode === MODES.executable ? before.mode : after.mode;
  if (!bytes || (after.bytes.equals(bytes) && mode === after.mode)) return null;
  return { ...after, mode, id: await storeBlob(repo, bytes) };
}

/**
 * Gives an edited file back what a tool loses by writing it anew: its name, its byte order mark with the
 * encoding that it stands for, its line ends and its executable bit.
 */
export async function keepForm(
  repo: string,
  { base, say }: Pick<Assignment, 'base' | 'say'>,
  work: Work,
): Promise<Work> {
  if (work.error !== null) return work;
  const patched = await applyPatch(repo, base, work.patch);
  if (patched.tree === null) return work;
  const tree = await keepNames(repo, base, patched.tree);
  const files = await rewrittenFiles(repo, base, tree);
  const garbled = files.filter(isGarbled).map(({ after }) => after.path);
  if (garbled.length > 0) {
    const error = `The fixer read ${garbled.join(', ')} as UTF-8, and destroyed the characters that are not.`;
    return { ...work, error };
  }
  const restored: TreeEntry[] = [];
  for (const file of files) {
    const entry = await restore(repo, file);
    if (entry) restored.push(entry);
  }
  if (restored.length === 0 && tree === patched.tree) return work;
  const names = restored.map(({ path }) => path).join(', ');
  if (names)
    say(`Kept the byte order mark, line ends and executable bit of ${names} as they were.`);
  return {
    ...work,
    patch: await patchBetween(repo, base, await withEntries(repo, tree, restored)),
  };
}
