import pLimit from 'p-limit';
import { openSource, type CodeFile } from '@/server/code/code-file';
import { enclosingCode } from '@/server/code/enclosing-code';
import { splitLines } from '@/server/code/masked-lines';
import type { ChangedFile, Hunk } from '@/server/domain/reviews/change';
import { CALL_CHARACTERS, rowCharacters } from './diff-parts';
import type { OpenChange } from './open-change';
import { PARSED_AT_ONCE } from './related-files';

type Side = 'older' | 'newer';

/** A line of either version of a file. On a side that lacks it, it has the next line's number. */
interface Row extends Record<Side, number> {
  /** With its sign. */
  text: string;
  isShown: boolean;
}

/** The diff with every unchanged line filled in. */
function rowsOf(hunks: Hunk[], lines: string[]): Row[] {
  const rows: Row[] = [];
  let [older, newer] = [1, 1];
  function add(text: string, isShown: boolean): void {
    rows.push({ text, older, newer, isShown });
    if (!text.startsWith('+')) older += 1;
    if (!text.startsWith('-')) newer += 1;
  }
  function fillUpTo(end: number): void {
    while (newer < end) add(` ${lines[newer - 1] ?? ''}`, false);
  }
  for (const hunk of hunks) {
    fillUpTo(hunk.newStart);
    for (const text of hunk.lines) add(text, true);
  }
  fillUpTo(lines.length + 1);
  return rows;
}

function hunksOf(rows: Row[]): Hunk[] {
  const hunks: Hunk[] = [];
  rows.forEach(({ text, older, newer, isShown }, index) => {
    if (!isShown) return;
    if (!rows[index - 1]?.isShown) hunks.push({ oldStart: older, newStart: newer, lines: [] });
    hunks.at(-1)?.lines.push(text);
  });
  return hunks;
}

function sizeOf(rows: Row[]): number {
  return rows.reduce(
    (sum, row) => sum + rowCharacters(row.text, Math.max(row.older, row.newer)),
    0,
  );
}

/** The rows of each function that holds a changed line of one side. */
async function functionsOn(side: Side, rows: Row[], source: CodeFile | null): Promise<Row[][]> {
  const [own, other] = side === 'older' ? ['-', '+'] : ['+', '-'];
  const lines = rows.filter((row) => !row.text.startsWith(other));
  const changed = lines.flatMap((row) => (row.text.startsWith(own) ? row[side] : []));
  const ranges = await enclosingCode(source, changed);
  return ranges.map(([first, last]) => lines.slice(first - 1, last));
}

/**
 * The file with its hunks grown to the functions that they change, the shortest first, for as long
 * as its diff fits one call. So context never splits a diff, nor makes one too large to review.
 */
export async function widenDiff(
  { before, head }: Pick<OpenChange, 'before' | 'head'>,
  file: ChangedFile,
): Promise<ChangedFile> {
  const { path, hunks, oldBlob, newBlob } = file;
  if (!oldBlob || !newBlob || hunks.length === 0) return file;
  const oldPath = file.oldPath ?? path;
  const [was, is] = await Promise.all([openSource(before, oldPath), openSource(head, path)]);
  const rows = rowsOf(hunks, splitLines(is?.text ?? ''));
  let room = CALL_CHARACTERS - sizeOf(rows.filter(({ isShown }) => isShown));
  if (room <= 0 || rows.every(({ isShown }) => isShown)) return file;
  const functions = [
    ...(await functionsOn('newer', rows, is)),
    ...(await functionsOn('older', rows, was)),
  ];
  for (const lines of functions.toSorted((a, b) => a.length - b.length)) {
    const hidden = lines.filter(({ isShown }) => !isShown);
    if (sizeOf(hidden) > room) continue;
    room -= sizeOf(hidden);
    for (const row of hidden) row.isShown = true;
  }
  return { ...file, hunks: hunksOf(rows) };
}

/** The change as reviewing models are shown it. */
export async function widenDiffs(change: OpenChange): Promise<OpenChange> {
  // Asked for together, the files are read by one git process.
  const modified = change.files.filter(({ oldBlob, newBlob }) => oldBlob && newBlob);
  await Promise.all(modified.map(({ path, oldPath }) => change.before.read(oldPath ?? path)));
  await Promise.all(modified.map(({ path }) => change.head.read(path)));
  const inTurn = pLimit(PARSED_AT_ONCE);
  const files = await Promise.all(change.files.map((file) => inTurn(widenDiff, change, file)));
  return { ...change, files };
}
