import type { Hunk } from '@/server/domain/reviews/change';
import { hunksByBlobs } from '@/server/formats/unified-diff';
import { diffTree } from '@/server/git/changes/list-changes';
import { changedPaths, listCommits, type LoggedCommit } from '@/server/git/history/list-commits';
import { claimsBugFix } from './fix-subjects';

const MOST_COMMITS = 500;
const MOST_FIXES_OF_A_FILE = 5;

export interface EditedFile {
  path: string;
  was: string;
  is: string;
}

/** How often these lines of a diff stand together in a file. */
function timesIn(text: string, lines: string[]): number {
  const wanted = lines.map((line) => `${line.slice(1)}\n`).join('');
  return `\n${text.replaceAll('\r\n', '\n')}\n`.split(`\n${wanted}`).length - 1;
}

/** Whether a hunk's new side is in `fixed`, and its old side in `unfixed`. */
function liesBetween({ lines }: Hunk, fixed: string, unfixed: string): boolean {
  const without = (sign: string): string[] => lines.filter((line) => line[0] !== sign);
  return timesIn(fixed, without('-')) > 0 && timesIn(unfixed, without('+')) > 0;
}

function takesBack({ was, is }: EditedFile, hunks: Hunk[]): boolean {
  if (!hunks.every((hunk) => liesBetween(hunk, was, is))) return false;
  if (hunks.every((hunk) => liesBetween(hunk, is, was))) return false;
  // A hunk's few lines of context can match elsewhere, so its own lines must have come or gone.
  const edits = hunks.flatMap(({ lines }) => lines.filter((line) => /^[-+].*\w/.test(line)));
  return edits.every((line) => {
    const times = (sign: string): number =>
      edits.filter((edit) => edit === sign + line.slice(1)).length;
    return timesIn(was, [line]) - timesIn(is, [line]) === times('+') - times('-');
  });
}

async function hunksIn(repo: string, { id, parent }: LoggedCommit, path: string): Promise<Hunk[]> {
  const diff = await diffTree(repo, { base: parent, head: id }, ['-p', '-U1'], path);
  return [...hunksByBlobs(diff).values()].flat();
}

/** By path, the recent bug fix all of whose lines in that file are again as they were before it. */
export async function findLostFixes(
  repo: string,
  base: string,
  files: EditedFile[],
): Promise<Map<string, LoggedCommit>> {
  const lost = new Map<string, LoggedCommit>();
  if (files.length === 0) return lost;
  const commits = await listCommits(repo, base, MOST_COMMITS);
  const fixes = commits.filter(({ subject }) => claimsBugFix(subject));
  const paths = await changedPaths(
    repo,
    fixes.map(({ id }) => id),
  );
  for (const file of files) {
    const own = fixes.filter(({ id }) => paths.get(id)?.includes(file.path));
    for (const fix of own.slice(0, MOST_FIXES_OF_A_FILE)) {
      if (!takesBack(file, await hunksIn(repo, fix, file.path))) continue;
      lost.set(file.path, fix);
      break;
    }
  }
  return lost;
}
