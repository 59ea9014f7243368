import { lineEdits } from '@/server/code/line-edits';
import type { ChangedFile } from '@/server/domain/reviews/change';
import type { Allowance } from '@/server/domain/runs/objections';
import type { FixTask } from '@/server/fixers/fix-job';
import { readChange } from '@/server/git/changes/read-change';
import { openSnapshot, type Snapshot } from '@/server/git/files/snapshot';

export interface PatchedFile extends ChangedFile {
  /** The path before the patch. */
  from: string;
  /** Null where the file is missing or is not text. */
  before: string | null;
  after: string | null;
}

/** One group's patch, read from git's objects. */
export interface Examined {
  base: string;
  commit: string;
  files: PatchedFile[];
  before: Snapshot;
  after: Snapshot;
  /** The code before the reviewed change. */
  established: Snapshot;
  /** Their lines refer to `base`. */
  tasks: FixTask[];
  guidance: string | null;
  allowances?: Allowance[];
}

export async function examine(
  repo: string,
  patch: Pick<Examined, 'base' | 'commit' | 'established' | 'tasks' | 'guidance' | 'allowances'>,
): Promise<Examined> {
  const [before, after] = [openSnapshot(repo, patch.base), openSnapshot(repo, patch.commit)];
  const change = await readChange(repo, { base: patch.base, head: patch.commit });
  const files = await Promise.all(
    change.files.map(async (file) => {
      const from = file.oldPath ?? file.path;
      const [oldText, newText] = await Promise.all([before.read(from), after.read(file.path)]);
      return { ...file, from, before: oldText, after: newText };
    }),
  );
  return { ...patch, files, before, after };
}

export function tasksOn({ tasks }: Examined, path: string): FixTask[] {
  return tasks.filter(({ finding }) => finding.file === path);
}

export function pathsOf({ files }: Examined): Set<string> {
  return new Set(files.flatMap((file) => [file.from, file.path]));
}

/** Whether all that a file held is still there, in order. A list or an import may have grown. */
export function onlyGrows({ before, after }: PatchedFile): boolean {
  if (before === null || after === null) return false;
  const tokensOf = (lines: string[]): string[] => lines.join('').match(/[\w$]+|[^\s,;]/g) ?? [];
  return lineEdits(before, after).every((edit) => {
    const lost = tokensOf(edit.removed);
    const found = tokensOf(edit.added).reduce(
      (count, token) => count + Number(token === lost[count]),
      0,
    );
    return found === lost.length;
  });
}
