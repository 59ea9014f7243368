import type { ChangedFile, Hunk } from '@/server/domain/reviews/change';
import { decodeSource } from './decode-source';
import { diffTexts, type TextPair } from './diff-texts';
import { blobSizes, MAX_TEXT_BYTES, readBlobs } from './read-blobs';

/** Images and archives are read only to be put aside, so they are held a few at a time. */
const BATCH_BYTES = 4 * MAX_TEXT_BYTES;

/** The text of each blob that has any. */
async function readTexts(repo: string, ids: string[]): Promise<Map<string | null, string>> {
  const batches: string[][] = [];
  let room = -1;
  for (const [id, size] of await blobSizes(repo, ids)) {
    if (size > MAX_TEXT_BYTES) continue;
    if (size > room) {
      batches.push([]);
      room = BATCH_BYTES;
    }
    batches.at(-1)?.push(id);
    room -= size;
  }
  const texts = new Map<string | null, string>();
  for (const batch of batches) {
    for (const [id, bytes] of await readBlobs(repo, batch)) {
      const text = decodeSource(bytes);
      if (text !== null) texts.set(id, text);
    }
  }
  return texts;
}

export function withHunks(file: ChangedFile, hunks: Hunk[]): ChangedFile {
  const lines = hunks.flatMap((hunk) => hunk.lines);
  const countOf = (sign: string): number => lines.filter((line) => line.startsWith(sign)).length;
  return { ...file, hunks, additions: countOf('+'), deletions: countOf('-') };
}

function isDoubtful({ content, hunks }: ChangedFile): boolean {
  if (content !== 'text') return content === 'binary';
  return hunks.some((hunk) => hunk.lines.some((line) => line.includes('\0')));
}

/**
 * Settles text or binary by content. Git goes by .gitattributes, with which a branch could hide
 * its source as `-diff`, and it takes UTF-16 for binary.
 */
export async function revealText(repo: string, files: ChangedFile[]): Promise<ChangedFile[]> {
  const doubtful = files.filter(isDoubtful);
  const ids = doubtful.flatMap(({ oldBlob, newBlob }) => [oldBlob ?? [], newBlob ?? []].flat());
  const texts = await readTexts(repo, ids);
  const readable = doubtful.filter((file) => texts.has(file.newBlob ?? file.oldBlob));
  const hunks = await diffTexts(
    readable.map((file): TextPair => ({
      before: texts.get(file.oldBlob) ?? '',
      after: texts.get(file.newBlob) ?? '',
    })),
  );

  const settled = new Map<ChangedFile, ChangedFile>();
  for (const file of doubtful) settled.set(file, withHunks({ ...file, content: 'binary' }, []));
  for (const [index, file] of readable.entries()) {
    settled.set(file, withHunks({ ...file, content: 'text' }, hunks[index] ?? []));
  }
  return files.map((file) => settled.get(file) ?? file);
}
