import type { ChangedFile } from '@/server/domain/reviews/change';
import { readChange } from '@/server/git/changes/read-change';
import { openSnapshot, type Snapshot } from '@/server/git/files/snapshot';

/** A fix: the code before it, the code after it, and the difference. */
export interface Patch {
  before: Snapshot;
  after: Snapshot;
  files: ChangedFile[];
}

export interface Position {
  path: string;
  line: number;
  /** The patch deleted or rewrote the line; `line` is then where it would have been. */
  edited: boolean;
}

export async function readPatch(repo: string, before: string, after: string): Promise<Patch> {
  const { files } = await readChange(repo, { base: before, head: after });
  return { before: openSnapshot(repo, before), after: openSnapshot(repo, after), files };
}

/** Where a line from before the patch is after it. */
export function follow({ files }: Patch, path: string, line: number): Position {
  const file = files.find((each) => (each.oldPath ?? each.path) === path);
  if (!file) return { path, line, edited: false };
  let shift = 0;
  for (const hunk of file.hunks) {
    let number = hunk.oldStart;
    if (number > line) break;
    for (const text of hunk.lines) {
      if (text.startsWith('+')) {
        shift += 1;
        continue;
      }
      const edited = text.startsWith('-');
      if (number === line) return { path: file.path, line: line + shift, edited };
      if (edited) shift -= 1;
      number += 1;
    }
  }
  return { path: file.path, line: line + shift, edited: false };
}
