import type { WorkContext } from '@/server/agents/work-context';
import { maskedLines } from '@/server/code/masked-lines';
import { skipReasons } from '@/server/code/skip-reasons';
import type { ChangedFile, Hunk } from '@/server/domain/reviews/change';
import { bounded, count } from '@/server/domain/words';
import type { FixJob } from '@/server/fixers/fix-job';
import { readChange } from '@/server/git/changes/read-change';
import { openSnapshot, type Snapshot } from '@/server/git/files/snapshot';
import { redactKeys } from '@/server/platform/environment';

const DIFF_CHARACTERS = 60_000;

type Sides<T> = Record<'base' | 'head', T>;

export interface ReviewedChange {
  paths: string[];
  /** The unified diff of the files that the reviewers read, with the given ones first. */
  diff(first: string[]): Promise<string>;
}

function hunkLines({ oldStart, newStart, lines }: Hunk, text: Sides<string[]>): string[] {
  let [older, newer] = [oldStart, newStart];
  const rows = lines.map((line) => {
    const sign = line.charAt(0);
    const row = sign === '-' ? text.base[older - 1] : text.head[newer - 1];
    if (sign !== '+') older += 1;
    if (sign !== '-') newer += 1;
    return sign + (row ?? '');
  });
  return [`@@ -${oldStart},${older - oldStart} +${newStart},${newer - newStart} @@`, ...rows];
}

/** The lines come from the masked files: a hunk may hold only the middle of a private key. */
async function fileDiff(file: ChangedFile, snapshots: Sides<Snapshot>): Promise<string> {
  const from = file.oldPath ?? file.path;
  const [base, head] = await Promise.all([
    maskedLines(snapshots.base, from),
    maskedLines(snapshots.head, file.path),
  ]);
  return [
    `--- ${file.kind === 'added' ? '/dev/null' : `a/${from}`}`,
    `+++ ${file.kind === 'deleted' ? '/dev/null' : `b/${file.path}`}`,
    ...file.hunks.flatMap((hunk) => hunkLines(hunk, { base: base ?? [], head: head ?? [] })),
    '',
  ].join('\n');
}

export async function openReviewedChange(
  { repo, config, env }: WorkContext,
  range: FixJob['reviewed'],
): Promise<ReviewedChange> {
  const snapshots = { base: openSnapshot(repo, range.base), head: openSnapshot(repo, range.head) };
  const { files } = await readChange(repo, range);
  const skipped = await skipReasons(files, snapshots, config.ignore);
  const reviewed = files.filter(({ path }) => !skipped.has(path));
  return {
    paths: files.map(({ path }) => path),
    async diff(first) {
      const rank = ({ path }: ChangedFile): number => Number(!first.includes(path));
      const waiting = reviewed.toSorted((a, b) => rank(a) - rank(b));
      let text = '';
      for (const [done, file] of waiting.entries()) {
        const room = DIFF_CHARACTERS - text.length;
        if (room <= 0) return `${text}\n[${count(waiting.length - done, 'more file')} not shown]\n`;
        text += bounded(redactKeys(await fileDiff(file, snapshots), env), room);
      }
      return text;
    },
  };
}
