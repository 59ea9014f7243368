import type { Change, ChangedFile, Hunk } from '@/server/domain/reviews/change';
import { hunksByBlobs } from '@/server/formats/unified-diff';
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

export async function readChange(repo: string, range: DiffRange): Promise<Change> {
  const summaries = await listChanges(repo, range);
  const sections = hunksByBlobs(await diffTree(repo, range, PATCH));
  const asGitSeesThem = summaries.map((summary) => attachHunks(summary, sections));
  const files = await revealText(repo, asGitSeesThem);
  refuseTooManyLines(files);
  return { base: range.base, head: range.head, files };
}
