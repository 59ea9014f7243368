import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { FixpointError } from '@/server/domain/errors';
import { decodeText } from '@/server/formats/decode-text';
import { readReview } from '@/server/formats/review/read/read-review';
import { readSummary } from '@/server/formats/tree/root-files';
import {
  ASSIGNMENTS_FILE,
  folderChoices,
  isReviewFile,
  SUMMARY_FILE,
} from '@/server/formats/tree/tree-paths';
import { readRegularFile } from '@/server/platform/write-files';

type Files = AsyncGenerator<[name: string, bytes: Buffer]>;

/** One file at a time, and the summary first, since it names the branch. */
async function* readBranchFolder(path: string): Files {
  const names = await readdir(path).catch(() => []);
  const reviews = names.filter(isReviewFile);
  if (reviews.length === 0) return;
  for (const name of [SUMMARY_FILE, ...reviews, ASSIGNMENTS_FILE]) {
    const bytes = await readRegularFile(join(path, name));
    if (bytes) yield [name, bytes];
  }
}

/** The files of every branch that a reviews/ folder holds, by path. */
export async function* readBranchFolders(out: string): Files {
  for (const entry of await readdir(out, { withFileTypes: true })) {
    if (!entry.isDirectory()) continue;
    for await (const [name, bytes] of readBranchFolder(join(out, entry.name))) {
      yield [`${entry.name}/${name}`, bytes];
    }
  }
}

function branchNamedIn(name: string, bytes: Buffer): string | null {
  if (name === SUMMARY_FILE) return readSummary(bytes)?.branch ?? null;
  if (!isReviewFile(name)) return null;
  try {
    return readReview(name, decodeText(bytes)).document.branch;
  } catch (error) {
    if (error instanceof FixpointError) return null;
    throw error;
  }
}

async function ownerOf(path: string): Promise<string | null> {
  for await (const [name, bytes] of readBranchFolder(path)) {
    const owner = branchNamedIn(name, bytes);
    if (owner !== null) return owner;
  }
  return null;
}

/** What is already in `out` counts for more than `usual`: another data folder may have put it there. */
export async function chooseFolder(out: string, branch: string, usual: string): Promise<string> {
  const { plain, suffixed } = folderChoices(branch);
  const owner = await ownerOf(join(out, plain));
  if (owner === branch) return plain;
  if (owner !== null || (await ownerOf(join(out, suffixed))) === branch) return suffixed;
  return usual;
}
