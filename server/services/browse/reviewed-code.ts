import { existsSync } from 'node:fs';
import type { ChangedFile, Hunk } from '@/server/domain/reviews/change';
import { shortCommit } from '@/server/domain/words';
import { maskSecrets } from '@/server/formats/secrets';
import { readChange } from '@/server/git/changes/read-change';
import { decodeSource } from '@/server/git/files/decode-source';
import { resolveCommit } from '@/server/git/refs';
import { tryGit } from '@/server/git/run-git';
import type { App } from '@/server/services/app';
import { getRepository } from '@/server/store/repositories';
import { getRun, type Run } from '@/server/store/runs/runs';

const LARGEST_FILE_BYTES = 1_000_000;

/** A file as a run reviewed it, with secrets masked. Null if it is missing, binary or huge. */
export async function showFile(
  { db }: App,
  request: { runId: string; path: string },
): Promise<string | null> {
  const run = await getRun(db, request.runId);
  const repository = await getRepository(db, run.repositoryId);
  const read = ['cat-file', 'blob', '--end-of-options', `${run.commit}:${request.path}`];
  const { exitCode, stdout } = await tryGit(repository.path, read);
  if (exitCode !== 0 || stdout.length > LARGEST_FILE_BYTES) return null;
  const text = decodeSource(stdout);
  return text && maskSecrets(text);
}

/** `hunks` is null for a file that the browser must ask for by its path. */
type ShownFile = Omit<ChangedFile, 'hunks'> & { hunks: Hunk[] | null };

export type ShownDiff =
  { kind: 'available'; files: ShownFile[] } | { kind: 'unavailable'; reason: string };

const CHARACTERS_SENT_AT_ONCE = 3_000_000;

async function whyUnavailable(repo: string, run: Run): Promise<string | null> {
  if (!existsSync(repo))
    return `The repository is no longer at ${repo}. Put it back to see the diff.`;
  for (const commit of [run.commit, run.baseCommit]) {
    if (commit === null) continue;
    // An imported review can name anything as its commit, a branch included.
    if ((await resolveCommit(repo, commit))?.startsWith(commit)) continue;
    return `Commit ${shortCommit(commit)} is not in ${repo}. Fetch it to see the diff.`;
  }
  return null;
}

/** Masks a file's lines as one text, so that a key that spans several of them is seen whole. */
async function maskHunks(hunks: Hunk[]): Promise<Hunk[]> {
  const lines = hunks.flatMap((hunk) => hunk.lines);
  if (lines.length === 0) return hunks;
  const masked = (await maskSecrets(lines.map((line) => line.slice(1)).join('\n'))).split('\n');
  let position = 0;
  return hunks.map((hunk) => ({
    ...hunk,
    lines: hunk.lines.map((line) => line.charAt(0) + (masked[position++] ?? '')),
  }));
}

function sizeOf(file: ChangedFile): number {
  return file.hunks.flatMap((hunk) => hunk.lines).reduce((size, line) => size + line.length, 0);
}

async function showFiles(files: ChangedFile[]): Promise<ShownFile[]> {
  const shown: ShownFile[] = [];
  let room = CHARACTERS_SENT_AT_ONCE;
  for (const file of files) {
    const size = sizeOf(file);
    const fits = size <= room || files.length === 1;
    if (fits) room -= size;
    shown.push({ ...file, hunks: fits ? await maskHunks(file.hunks) : null });
  }
  return shown;
}

/** The change that a run reviewed, or one file of it, with secrets masked. */
export async function showDiff(
  { db }: App,
  request: { runId: string; path?: string },
): Promise<ShownDiff> {
  const run = await getRun(db, request.runId);
  const { path: repo } = await getRepository(db, run.repositoryId);
  const reason = await whyUnavailable(repo, run);
  if (reason) return { kind: 'unavailable', reason };
  const { files } = await readChange(repo, { base: run.baseCommit, head: run.commit });
  const wanted = files.filter(({ path }) => request.path === undefined || path === request.path);
  return { kind: 'available', files: await showFiles(wanted) };
}
