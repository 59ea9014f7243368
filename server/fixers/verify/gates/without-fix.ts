import { namedFunctions } from '@/server/code/functions';
import { lineEdits, linesOf, touches } from '@/server/code/line-edits';
import { splitInlineTests } from '@/server/code/tests/inline-tests';
import { isTestPath } from '@/server/code/tests/test-paths';
import type { LineRange } from '@/server/domain/findings/finding';
import type { FixTask } from '@/server/fixers/fix-job';
import { takeFiles, writeFile } from '@/server/git/patches/patches';
import type { Examined } from './examine';

/** A patch, with its tests told apart from its fix. */
export interface PatchParts {
  /** The files in which it changes tests. */
  tests: string[];
  changesCode: boolean;
  /** Source files that hold changed tests: their old code, with their new tests. */
  mixed: Map<string, string>;
}

export async function partPatch({ files }: Examined): Promise<PatchParts> {
  const parts: PatchParts = { tests: [], changesCode: false, mixed: new Map() };
  for (const { path, kind, before, after } of files) {
    if (isTestPath(path)) {
      parts.tests.push(path);
      continue;
    }
    const [was, is] = await Promise.all([
      splitInlineTests(path, before ?? ''),
      splitInlineTests(path, after ?? ''),
    ]);
    const isMixed = kind === 'modified' && was.tests !== is.tests;
    if (isMixed) {
      parts.tests.push(path);
      parts.mixed.set(path, `${was.code}\n${is.tests}`);
    }
    parts.changesCode ||= !isMixed || was.code.trim() !== is.code.trim();
  }
  return parts;
}

/** The fix's new modules go with its tests, which would otherwise fail merely for want of them. */
function goesWithTests({ files }: Examined): (path: string) => boolean {
  const sources = files.filter(({ path }) => !isTestPath(path));
  const added = sources.filter(({ kind }) => kind === 'added').map(({ path }) => path);
  const isWholeFix = added.length === sources.length;
  return (path) => isTestPath(path) || (!isWholeFix && added.includes(path));
}

/** The code before the patch, with the patch's tests. */
export async function treeWithTestsAlone(
  repo: string,
  patch: Examined,
  { mixed }: PatchParts,
): Promise<string> {
  let tree = await takeFiles(repo, patch.base, patch.commit, goesWithTests(patch));
  for (const [path, text] of mixed) tree = await writeFile(repo, tree, path, Buffer.from(text));
  return tree;
}

/**
 * The whole patch, less what it does to one task's lines or, failing that, to the function around
 * them. Null where it changes neither.
 */
export async function treeWithoutTask(
  repo: string,
  patch: Examined,
  { finding: { file, lines } }: FixTask,
): Promise<string | null> {
  const { path = '', before, after } = patch.files.find(({ from }) => from === file) ?? {};
  if (!before || !after || !lines) return null;
  const around = (await namedFunctions(path, before))
    .map((found) => found.lines)
    .findLast(([first, last]) => first <= lines[0] && lines[1] <= last);
  const edits = lineEdits(before, after);
  const range = [lines, around].find(
    (tried): tried is LineRange => !!tried && edits.some((edit) => touches(edit, tried)),
  );
  if (!range) return null;
  const text = linesOf(after);
  for (const edit of edits.filter((one) => touches(one, range)).toReversed()) {
    const { oldStart, newStart, removed, added } = edit;
    // One edit may span the lines of two tasks. Line for line, each can be undone by itself.
    const isCited = (at: number): boolean => range[0] <= oldStart + at && oldStart + at <= range[1];
    const undone =
      removed.length === added.length
        ? removed.map((line, at) => (isCited(at) ? line : (added[at] ?? line)))
        : removed;
    text.splice(newStart - 1, added.length, ...undone);
  }
  return writeFile(repo, patch.commit, path, Buffer.from(text.join('')));
}
