import type { Hunk } from '@/server/domain/reviews/change';

const INDEX_LINE = /^index (\w+\.\.\w+)/;
const HUNK_HEADER = /^@@ -(\d+)(?:,\d+)? \+(\d+)/;

/**
 * The hunks of a `git diff --full-index`, keyed by `<old id>..<new id>`. Ids are used instead of
 * paths because they are never quoted or ambiguous. A file without hunks has no entry.
 */
export function hunksByBlobs(diff: string): Map<string, Hunk[]> {
  const sections = new Map<string, Hunk[]>();
  let blobs = '';
  let hunks: Hunk[] = [];
  for (const line of diff.split('\n')) {
    const hunk = hunks.at(-1);
    if (hunk && /^[-+ ]/.test(line)) {
      hunk.lines.push(line.replace(/\r$/, ''));
    } else if (line.startsWith('diff --git ')) {
      hunks = [];
    } else {
      blobs = INDEX_LINE.exec(line)?.[1] ?? blobs;
      const header = HUNK_HEADER.exec(line);
      if (header) {
        hunks.push({ oldStart: Number(header[1]), newStart: Number(header[2]), lines: [] });
        sections.set(blobs, hunks);
      }
    }
  }
  return sections;
}
