import { FixpointError } from '@/server/domain/errors';
import type { Change, ChangedFile, Hunk } from '@/server/domain/reviews/change';
import { hunksByBlobs } from '@/server/formats/unified-diff';
import { lookUpObjects } from '@/server/git/look-up-objects';
import { refuseTooManyLines } from './change-limits';
import { diffTree, listChanges, type DiffRange, type FileSummary } from './list-changes';
import { revealText, withHunks } from './reveal-text';

const PATCH = ['-p', '--full-index', '-U3'];

function attachHunks(summary: FileSummary, sections: Map<string, Hunk[]>): ChangedFile {
  const file = { ...summary, hunks: [] };
  if (file.content === 'binary' || file.oldBlob === file.newBlob) return file;
  const none = '0'.repeat((file.newBlob ?? file.oldBlob ?? '').length);
  const [oldId, newId] = [file.oldBlob ?? none, file.newBlob ?? none];
  const hunks = sections.get(`${oldId}..${newId}`);
  if (hunks) return { ...file, hunks };
  // A file that became a symlink, or the reverse, is printed as a deletion and an addition.
  const halves = [`${oldId}..${none}`, `${none}..${newId}`];
  const replacement = halves.flatMap((ids) => sections.get(ids) ?? []);
  return withHunks(file, replacement);
}

/** Git may diff a file whose object is lost from the checkout's copy, which no reviewer reads. */
async function requireObjects(repo: string, files: FileSummary[]): Promise<void> {
  const stored = files.filter(({ content }) => content !== 'submodule');
  const objects = await lookUpObjects(
    repo,
    stored.flatMap(({ newBlob }) => newBlob ?? []),
  );
  const lost = stored.find(({ newBlob }) => newBlob !== null && !objects.has(newBlob));
  if (!lost) return;
  throw new FixpointError(
    'unavailable',
    `Git has lost the contents of ${lost.path} (object ${lost.newBlob}), so it cannot be read. ` +
      'Run "git fsck", fetch or commit the file anew, and review again.',
  );
}

export async function readChange(repo: string, range: DiffRange): Promise<Change> {
  const summaries = await listChanges(repo, range);
  const [, patch] = await Promise.all([
    requireObjects(repo, summaries),
    diffTree(repo, range, PATCH),
  ]);
  const sections = hunksByBlobs(patch);
  const asGitSeesThem = summaries.map((summary) => attachHunks(summary, sections));
  const files = await revealText(repo, asGitSeesThem);
  refuseTooManyLines(files);
  return { base: range.base, head: range.head, files };
}
