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

function holds(text: string, { lines }: Hunk, side: '-' | '+'): boolean {
  const own = lines.filter((line) => line[0] === ' ' || line[0] === side);
  const wanted = own.map((line) => `${line.slice(1)}\n`).join('');
  return `\n${text.replaceAll('\r\n', '\n')}\n`.includes(`\n${wanted}`);
}

function takesBack({ was, is }: EditedFile, hunks: Hunk[]): boolean {
  const mayBeUndone = (hunk: Hunk): boolean => holds(was, hunk, '+') && holds(is, hunk, '-');
  // At the end of a file, one side of a hunk is part of the other.
  const isLeftAlone = (hunk: Hunk): boolean => holds(was, hunk, '-') && holds(is, hunk, '+');
  return hunks.every(mayBeUndone) && !hunks.every(isLeftAlone);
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
