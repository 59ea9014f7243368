import type { ChangedFile, ChangeKind, ContentKind } from '@/server/domain/reviews/change';
import { decodeLines } from '@/server/git/files/decode-source';
import { MAX_TEXT_BYTES } from '@/server/git/files/read-blobs';
import { emptyTree, gitBytes } from '@/server/git/run-git';
import { refuseOverLimit, refuseTooManyLines } from './change-limits';

export type FileSummary = Omit<ChangedFile, 'hunks'>;

/** Commits or trees. A null base is the emptiness before a root commit. */
export interface DiffRange {
  base: string | null;
  head: string;
}

const KINDS: Record<string, ChangeKind> = { A: 'added', D: 'deleted', R: 'renamed' };
const SPECIAL_MODES: Record<string, ContentKind> = { '120000': 'symlink', '160000': 'submodule' };

const FLAGS = ['-r', '-M', '-l1000', '--no-ext-diff', '--no-textconv', '--ignore-submodules=none'];
const SETTINGS = [`core.bigFileThreshold=${MAX_TEXT_BYTES}`, 'diff.indentHeuristic=true'];

/** Plumbing, which ignores nearly all of the user's diff settings. The rest are given here. */
export async function diffTree(
  repo: string,
  range: DiffRange,
  flags: string[],
  path?: string,
): Promise<string> {
  const base = range.base ?? (await emptyTree(repo));
  const args = [
    'diff-tree',
    ...FLAGS,
    ...flags,
    base,
    range.head,
    '--',
    path ? `:(top,literal)${path}` : ':/',
  ];
  const output = await gitBytes(repo, args, { settings: SETTINGS });
  refuseOverLimit(output.length, 'bytes of diff');
  return decodeLines(output);
}

function blobOrNull(id: string): string | null {
  return /^0+$/.test(id) ? null : id;
}

function parseRaw(header: string, nextField: () => string): FileSummary {
  const [oldMode = '', newMode = '', oldId = '', newId = '', status = ''] = header
    .slice(1)
    .split(' ');
  const kind = KINDS[status.charAt(0)] ?? 'modified';
  const oldPath = kind === 'renamed' ? nextField() : null;
  return {
    path: nextField(),
    oldPath,
    kind,
    content: SPECIAL_MODES[kind === 'deleted' ? oldMode : newMode] ?? 'text',
    oldBlob: blobOrNull(oldId),
    newBlob: blobOrNull(newId),
    modeChanged: kind !== 'added' && kind !== 'deleted' && oldMode !== newMode,
    additions: 0,
    deletions: 0,
  };
}

/** The changed files without their line counts, which cost a reading of each. */
export async function listFiles(repo: string, range: DiffRange): Promise<FileSummary[]> {
  const fields = (await diffTree(repo, range, ['-z', '--raw'])).split('\0');
  let position = 0;
  const nextField = (): string => fields[position++] ?? '';
  const files: FileSummary[] = [];
  while (fields[position]) files.push(parseRaw(nextField(), nextField));
  return files;
}

export async function listRenames(repo: string, range: DiffRange): Promise<FileSummary[]> {
  return (await listFiles(repo, range)).filter(({ kind }) => kind === 'renamed');
}

/** The changed files and their line counts, without the cost of the diff's text. */
export async function listChanges(repo: string, range: DiffRange): Promise<FileSummary[]> {
  const files = await listFiles(repo, range);
  // Counting lines reads every file, so a change that is far too large is refused before that.
  refuseOverLimit(files.length, 'changed files');

  const fields = (await diffTree(repo, range, ['-z', '--numstat'])).split('\0');
  let position = 0;
  for (const file of files) {
    const [additions, deletions] = (fields[position] ?? '').split('\t');
    position += file.kind === 'renamed' ? 3 : 1;
    if (additions === '-' && file.content === 'text') file.content = 'binary';
    file.additions = Number(additions) || 0;
    file.deletions = Number(deletions) || 0;
  }
  refuseTooManyLines(files);
  return files;
}
