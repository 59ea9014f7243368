import type { ChangedFile } from '@/server/domain/reviews/change';

export type FileFacts = Omit<ChangedFile, 'hunks' | 'oldBlob' | 'newBlob'>;

const VERBS = { added: 'added', deleted: 'deleted', modified: 'changed', renamed: 'moved' };

function describeContent({ content, kind, additions, deletions }: FileFacts): string | null {
  if (content === 'binary') return `Binary file ${VERBS[kind]}. Its contents are not shown.`;
  if (content === 'symlink')
    return `Symbolic link ${VERBS[kind]}. Its text is the path it points to.`;
  if (content === 'submodule') return `Submodule ${VERBS[kind]}. Its own files are not shown.`;
  if (additions + deletions > 0) return null;
  return kind === 'added' || kind === 'deleted' ? `Empty file ${kind}.` : 'No line changed.';
}

/** What the lines of a diff cannot show, in words. */
export function describeFile(file: FileFacts): string {
  return [
    file.oldPath && `Renamed from ${file.oldPath}.`,
    file.modeChanged && 'Its mode changed, such as whether it is executable.',
    describeContent(file),
  ]
    .filter(Boolean)
    .join(' ');
}
