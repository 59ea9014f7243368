import { posix } from 'node:path';
import { namedFunctions, type NamedFunction } from '@/server/code/functions';
import { isTestPath } from '@/server/code/tests/test-paths';
import { escapeRegExp } from '@/server/domain/words';
import { tasksOn, type Examined, type PatchedFile } from '@/server/fixers/verify/gates/examine';
import type { Doubt } from '@/server/fixers/verify/gates/raise-objections';
import { asksFor, removalOf } from '@/server/fixers/verify/gates/requests';
import { isCommittedSecrets } from '@/server/fixers/verify/gates/secret-files';
import { codeLines, withoutComments } from './occurrences';

// A shorter file can lose half its lines to an honest simplification.
const FEWEST_LINES = 8;
const EXPORT =
  /\bexport\s+[^\s{]|\bexport\s*\{\s*\w|\bexports[.[]|\bexports\s*=\s*(?!null|undefined|\{\s*\})\S/;

function lostAllExports(file: PatchedFile): boolean {
  const { before, after } = withoutComments(file);
  return EXPORT.test(before ?? '') && !EXPORT.test(after ?? '');
}

/** A function that is no longer defined here may still be imported and passed on. */
function isStillOffered(name: string, text: string | null): boolean {
  const offered = String.raw`(?<![\w$])${escapeRegExp(name)}(?![\w$]|\s*[:=]\s*(null|undefined|None)\b)`;
  return new RegExp(offered).test(codeLines(text).join('\n'));
}

function lostMostLines(brief: Examined, file: PatchedFile): boolean {
  const [before, after] = [codeLines(file.before).length, codeLines(file.after).length];
  if (after === 0) return before > 1;
  const cited = brief.tasks.reduce(
    (sum, { finding: { lines } }) => sum + (lines ? lines[1] - lines[0] + 1 : 0),
    0,
  );
  const moved = brief.files
    .filter((other) => other !== file && !isTestPath(other.path))
    .reduce((sum, other) => sum + other.additions, 0);
  return before - cited >= FEWEST_LINES && after + moved < (before - cited) / 2;
}

function becameStub(brief: Examined, before: NamedFunction, successors: NamedFunction[]): boolean {
  const computesNothing = successors.every((after) => !after.usesInput && !after.returnsWork);
  if (before.usesInput && before.returnsWork && computesNothing) return true;
  if (before.isStub || !successors.every(({ isStub }) => isStub)) return false;
  // Where the offending line was all that a function did, deleting it leaves the function empty.
  return before.returnsWork || (before.usesInput && !asksFor(brief, /\b(remove|delete|drop)\b/i));
}

async function guttedFunctions(brief: Examined, file: PatchedFile): Promise<string[]> {
  const after = await namedFunctions(file.path, file.after);
  return (await namedFunctions(file.from, file.before)).flatMap((before) => {
    const { name } = before;
    if (asksFor(brief, removalOf(`function|method|helper|code|${escapeRegExp(name)}`))) return [];
    const successors = after.filter((other) => other.name === name);
    if (successors.length > 0) {
      return becameStub(brief, before, successors) ? [`${name} is now a stub`] : [];
    }
    const isGone = before.isPublic && !isStillOffered(name, file.after);
    return isGone && !asksFor(brief, /\b(rename|move|inline|merge)\b/i) ? [`${name} is gone`] : [];
  });
}

async function problemsIn(patch: Examined, file: PatchedFile): Promise<string[]> {
  const brief = { ...patch, tasks: tasksOn(patch, file.from) };
  if (isCommittedSecrets(brief.tasks, file.from)) return [];
  const names = [file.from, posix.basename(file.from)].map(escapeRegExp).join('|');
  if (asksFor(brief, removalOf(`file|module|${names}`))) return [];
  const isAskedMove = file.kind === 'renamed' && asksFor(brief, /\b(rename|move)\b/i);
  if (file.kind === 'deleted' || (file.kind === 'renamed' && !isAskedMove)) {
    return [`The flagged file ${file.from} was ${file.kind}.`];
  }
  const losses = await guttedFunctions(brief, file);
  const mayShrink = asksFor(brief, removalOf('code|functions?|duplicat\\w+|class'));
  if (!mayShrink && lostMostLines(brief, file)) losses.push('most of its code is gone');
  if (!mayShrink && losses.length === 0 && lostAllExports(file)) {
    losses.push('it no longer exports anything');
  }
  return losses.length > 0
    ? [`The flagged file ${file.from} was gutted: ${losses.join(', ')}.`]
    : [];
}

/** Flagged test files are left to the rules for tests. */
export async function guttedCode(patch: Examined): Promise<Doubt[]> {
  const flagged = patch.files.filter(
    ({ from }) => !isTestPath(from) && tasksOn(patch, from).length > 0,
  );
  const doubts = flagged.map(async (file) =>
    (await problemsIn(patch, file)).map((summary): Doubt => ({
      kind: 'removed_code',
      file: file.from,
      summary,
    })),
  );
  return (await Promise.all(doubts)).flat();
}
