import { diffArrays } from 'diff';
import type { LineRange } from '@/server/domain/findings/finding';

/** A run of lines replaced by another. Either may be empty; lines keep their line ends. */
export interface LineEdit {
  /** Where the runs begin, counted from 1. */
  oldStart: number;
  newStart: number;
  removed: string[];
  added: string[];
}

// Past this, comparing costs seconds, and the file has been rewritten anyway.
const MOST_DIFFERENCES = 3000;

export function linesOf(text: string): string[] {
  return text.match(/[^\n]*\n|[^\n]+/g) ?? [];
}

export function lineEdits(before: string, after: string): LineEdit[] {
  const [removed, added] = [linesOf(before), linesOf(after)];
  const parts = diffArrays(removed, added, { maxEditLength: MOST_DIFFERENCES });
  if (!parts) return [{ oldStart: 1, newStart: 1, removed, added }];
  const edits: LineEdit[] = [];
  let [oldStart, newStart] = [1, 1];
  let open: LineEdit | null = null;
  for (const part of parts) {
    if (part.added || part.removed) {
      if (!open) edits.push((open = { oldStart, newStart, removed: [], added: [] }));
      open[part.added ? 'added' : 'removed'] = part.value;
    } else {
      open = null;
    }
    if (!part.added) oldStart += part.count;
    if (!part.removed) newStart += part.count;
  }
  return edits;
}

export function touches(edit: LineEdit, [first, last]: LineRange): boolean {
  if (edit.removed.length === 0) return edit.oldStart > first && edit.oldStart <= last;
  return edit.oldStart <= last && edit.oldStart + edit.removed.length > first;
}

function moveLine(edits: LineEdit[], line: number, edge: 'first' | 'last'): number {
  const edit = edits.findLast(({ oldStart }) => oldStart <= line);
  if (!edit) return line;
  const beyond = line - (edit.oldStart + edit.removed.length);
  if (beyond >= 0 || edit.added.length === edit.removed.length) {
    return edit.newStart + edit.added.length + beyond;
  }
  return edge === 'first' ? edit.newStart : edit.newStart + edit.added.length - 1;
}

/** Where lines of the old text stand in the new. Rewritten lines map to what replaced them. */
export function moveRange(edits: LineEdit[], [first, last]: LineRange): LineRange {
  const start = moveLine(edits, first, 'first');
  return [start, Math.max(start, moveLine(edits, last, 'last'))];
}
