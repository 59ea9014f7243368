export type ChangeKind = 'added' | 'modified' | 'deleted' | 'renamed';
export type ContentKind = 'text' | 'binary' | 'symlink' | 'submodule';

export interface Hunk {
  oldStart: number;
  newStart: number;
  /** Each begins with `+`, `-` or a space, and has no line ending. */
  lines: string[];
}

export interface ChangedFile {
  path: string;
  /** The path before a rename. */
  oldPath: string | null;
  kind: ChangeKind;
  content: ContentKind;
  /** Git object ids; null on the side where the file does not exist. */
  oldBlob: string | null;
  newBlob: string | null;
  modeChanged: boolean;
  additions: number;
  deletions: number;
  hunks: Hunk[];
}

export interface Change {
  /** Null when the change starts at the root of history. */
  base: string | null;
  head: string;
  files: ChangedFile[];
}

export type FileStatus = 'reviewed' | 'reused' | 'skipped';

/** What became of one changed file in a review. A skipped file always has a reason. */
export interface FileOutcome {
  path: string;
  status: FileStatus;
  reason: string | null;
}

/** The lines that a change wrote, as one text. */
export function addedText({ hunks }: ChangedFile): string {
  const added = hunks.flatMap((hunk) => hunk.lines).filter((line) => line.startsWith('+'));
  return added.map((line) => line.slice(1)).join('\n');
}

/** The numbers, in the new file, of the lines that the change wrote. */
export function addedLines(file: Pick<ChangedFile, 'hunks'>): Set<number> {
  const added = new Set<number>();
  for (const hunk of file.hunks) {
    let number = hunk.newStart;
    for (const line of hunk.lines) {
      if (line.startsWith('+')) added.add(number);
      if (!line.startsWith('-')) number += 1;
    }
  }
  return added;
}
