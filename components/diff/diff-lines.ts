import type { Hunk } from '@/server/domain/reviews/change';

export interface DiffLine {
  sign: '+' | '-' | ' ';
  text: string;
  oldNumber: number | null;
  newNumber: number | null;
}

/** Unchanged lines that the diff leaves out. */
export interface Gap {
  oldStart: number;
  newStart: number;
  length: number;
}

export type Segment = ({ kind: 'gap' } & Gap) | { kind: 'hunk'; lines: DiffLine[] };

function linesOfHunk(hunk: Hunk): DiffLine[] {
  let oldNumber = hunk.oldStart;
  let newNumber = hunk.newStart;
  return hunk.lines.map((line) => {
    const sign = line.charAt(0) as DiffLine['sign'];
    return {
      sign,
      text: line.slice(1),
      oldNumber: sign === '+' ? null : oldNumber++,
      newNumber: sign === '-' ? null : newNumber++,
    };
  });
}

/** Hunks and the gaps around them. The last gap is known only from the file's length. */
export function segmentsOf(hunks: Hunk[], fileLength = 0): Segment[] {
  const segments: Segment[] = [];
  let oldStart = 1;
  let newStart = 1;
  for (const hunk of hunks) {
    const lines = linesOfHunk(hunk);
    segments.push({ kind: 'gap', oldStart, newStart, length: hunk.newStart - newStart });
    segments.push({ kind: 'hunk', lines });
    oldStart = hunk.oldStart + lines.filter(({ sign }) => sign !== '+').length;
    newStart = hunk.newStart + lines.filter(({ sign }) => sign !== '-').length;
  }
  segments.push({ kind: 'gap', oldStart, newStart, length: fileLength - newStart + 1 });
  return segments.filter((segment) => segment.kind === 'hunk' || segment.length > 0);
}

export function linesOfGap({ oldStart, newStart, length }: Gap, fileLines: string[]): DiffLine[] {
  return fileLines.slice(newStart - 1, newStart - 1 + length).map((text, offset) => ({
    sign: ' ',
    text,
    oldNumber: oldStart + offset,
    newNumber: newStart + offset,
  }));
}

/** The same for a line whichever way it was reached. */
export function keyOf(line: DiffLine): string {
  return line.sign === '-' ? `-${line.oldNumber}` : `+${line.newNumber}`;
}

/** The last line from `first` to `last` that the hunks show, or null when they show none. */
export function lastShownLine(hunks: Hunk[], [first, last]: [number, number]): number | null {
  for (const hunk of hunks.toReversed()) {
    if (hunk.newStart > last) continue;
    const end = hunk.newStart + hunk.lines.filter((line) => !line.startsWith('-')).length - 1;
    return end >= first ? Math.min(end, last) : null;
  }
  return null;
}
