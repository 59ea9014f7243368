import { mkdir, mkdtemp, rm, writeFile } from 'node:fs/promises';
import { devNull, tmpdir } from 'node:os';
import { join } from 'node:path';
import { FixpointError } from '@/server/domain/errors';
import type { Hunk, ChangedFile } from '@/server/domain/reviews/change';
import { hunksByBlobs } from '@/server/formats/unified-diff';
import { decodeSource } from '@/server/git/files/decode-source';
import { MAX_TEXT_BYTES, readBlobs } from '@/server/git/files/read-blobs';
import { lookUpObjects } from '@/server/git/look-up-objects';
import { tryGit } from '@/server/git/run-git';

export interface TextPair {
  before: string;
  after: string;
}

const SIDES = ['before', 'after'] as const;
const DIFF = ['diff', '--no-index', '--text', '--no-ext-diff', '--no-textconv', '--no-renames'];

// Unlike diff-tree, this command obeys the user's diff settings.
const NO_SETTINGS = {
  GIT_CONFIG_GLOBAL: devNull,
  GIT_CONFIG_NOSYSTEM: '1',
  GIT_CONFIG_COUNT: '0',
  GIT_CONFIG_PARAMETERS: '',
};

/** The hunks of each pair of texts, from one git process and outside any repository. */
async function diffTexts(pairs: TextPair[]): Promise<Hunk[][]> {
  if (pairs.length === 0) return [];
  const folder = await mkdtemp(join(tmpdir(), 'fixpoint-diff-'));
  try {
    for (const side of SIDES) {
      await mkdir(join(folder, side));
      for (const [index, pair] of pairs.entries()) {
        await writeFile(join(folder, side, `${index}`), pair[side]);
      }
    }
    const env = { ...NO_SETTINGS, GIT_DIR: devNull };
    const { exitCode, stdout, stderr } = await tryGit(folder, [...DIFF, ...SIDES], { env });
    if (exitCode !== 0 && exitCode !== 1) {
      throw new FixpointError('unavailable', `git diff failed in ${folder}: ${stderr}`);
    }
    const hunks = pairs.map((): Hunk[] => []);
    for (const section of `\n${stdout.toString()}`.split('\ndiff --git a/before/').slice(1)) {
      hunks[Number.parseInt(section)] = [...hunksByBlobs(section).values()].flat();
    }
    return hunks;
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}

/** Images and archives are read only to be put aside, so they are held a few at a time. */
const BATCH_BYTES = 4 * MAX_TEXT_BYTES;

/** The text of each blob that has any. */
async function readTexts(repo: string, ids: string[]): Promise<Map<string | null, string>> {
  const batches: string[][] = [];
  let room = -1;
  for (const [id, { size }] of await lookUpObjects(repo, ids)) {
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
