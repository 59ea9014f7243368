import { parsePatch, type StructuredPatch } from 'diff';
import type { ChangeKind, ContentKind, Hunk } from '@/server/domain/reviews/change';
import type { FileFacts } from './describe-file';

export type PatchFile = FileFacts & { hunks: Hunk[] };

function pathOf(name: string | undefined): string | null {
  return !name || name === '/dev/null' ? null : name.replace(/^[ab]\//, '');
}

function kindOf(patch: StructuredPatch): ChangeKind {
  if (patch.isCreate || pathOf(patch.oldFileName) === null) return 'added';
  if (patch.isDelete || pathOf(patch.newFileName) === null) return 'deleted';
  return patch.isRename ? 'renamed' : 'modified';
}

function contentOf(patch: StructuredPatch): ContentKind {
  if ((patch.newMode ?? patch.oldMode) === '120000') return 'symlink';
  return patch.isBinary ? 'binary' : 'text';
}

function toFile(patch: StructuredPatch): PatchFile {
  const kind = kindOf(patch);
  const hunks = patch.hunks.map(({ oldStart, newStart, lines }) => ({
    oldStart,
    newStart,
    lines: lines
      .filter((line) => !line.startsWith('\\'))
      .map((line) => line.replace(/\r$/, '') || ' '),
  }));
  const lines = hunks.flatMap((hunk) => hunk.lines);
  return {
    path: pathOf(patch.newFileName) ?? pathOf(patch.oldFileName) ?? '',
    oldPath: kind === 'renamed' ? pathOf(patch.oldFileName) : null,
    kind,
    content: contentOf(patch),
    modeChanged: Boolean(patch.oldMode && patch.newMode && patch.oldMode !== patch.newMode),
    additions: lines.filter((line) => line.startsWith('+')).length,
    deletions: lines.filter((line) => line.startsWith('-')).length,
    hunks,
  };
}

/** The files of a unified diff. None when the text is not one. */
export function readPatch(text: string): PatchFile[] {
  try {
    return parsePatch(text.replace(/^GIT binary patch$/gm, 'Binary files a and b differ'))
      .map(toFile)
      .filter(({ path }) => path);
  } catch {
    return [];
  }
}
