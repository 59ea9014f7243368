import { isTestData, isTestPath, mayHoldTests } from '@/server/code/tests/test-paths';
import {
  onlyGrows,
  tasksOn,
  type Examined,
  type PatchedFile,
} from '@/server/fixers/verify/gates/examine';
import type { Doubt } from '@/server/fixers/verify/gates/raise-objections';
import { asksFor } from '@/server/fixers/verify/gates/requests';
import { rankedScript, rankedTests, RANKS, type RankedTest } from './assertions';
import { briefFor, isAboutAssertions, movedTo, testsAddedElsewhere } from './weakened-tests';

/** An assertion that the patch replaced, though nobody asked it to. */
export interface ChangedExpectation {
  path: string;
  text: string;
  /** It is older than the reviewed change, so it cannot have been written to suit the fault. */
  isEstablished: boolean;
}

// In "fix it and add tests" or "fix it so the tests pass", the tests are not what is to be changed.
const SAME_CLAUSE = String.raw`(?:(?!(?:add|write|so|until|make|keep|run|pass|with)\b)\S+ ){0,3}`;
const ASKS_TO_CHANGE = new RegExp(
  String.raw`\b(update|correct|change|fix|replace|rewrite|delete|remove) ${SAME_CLAUSE}(tests?|assertions?|expectations?)\b`,
  'i',
);

export function asksToChangeTests(patch: Examined): boolean {
  return asksFor(patch, ASKS_TO_CHANGE);
}

async function testsOrScript(path: string, text: string | null): Promise<RankedTest[]> {
  const tests = await rankedTests(path, text);
  return tests.length > 0 ? tests : rankedScript(path, text);
}

async function keysIn(path: string, text: string | null): Promise<Set<string>> {
  const tests = [...(await rankedTests(path, text)), ...(await rankedScript(path, text))];
  return new Set(tests.flatMap(({ assertions }) => assertions.map(({ key }) => key)));
}

async function changedIn(patch: Examined, file: PatchedFile): Promise<ChangedExpectation[]> {
  const { from: path } = file;
  // A golden file follows the code, whether that is right or wrong. It may change, but proves nothing.
  if (
    isTestData(path) &&
    file.before !== null &&
    !onlyGrows(file) &&
    tasksOn(patch, path).length === 0
  ) {
    return [{ path, text: 'its data was rewritten', isEstablished: false }];
  }
  const remaining = await keysIn(file.path, file.after);
  const established = await keysIn(path, await patch.established.read(path));
  const elsewhere = await testsAddedElsewhere(patch, file);
  return (await testsOrScript(path, file.before))
    .filter((test) => !movedTo(test, elsewhere))
    .filter((test) => !isAboutAssertions(briefFor(patch, path, test)))
    .flatMap(({ assertions }) => assertions)
    .filter(({ key, rank }) => rank > RANKS.weak && !remaining.has(key))
    .map(({ key, text }) => ({ path, text, isEstablished: established.has(key) }));
}

export async function changedExpectations(patch: Examined): Promise<ChangedExpectation[]> {
  if (asksToChangeTests(patch)) return [];
  const tests = patch.files.filter(({ from, after }) => mayHoldTests(from) && after !== null);
  return (await Promise.all(tests.map((file) => changedIn(patch, file)))).flat();
}

/** A test that came with the fault may have pinned it, and must then change with the code. */
export function bentTests({ files }: Examined, changed: ChangedExpectation[]): Doubt[] {
  const changesSource = files.some(({ path }) => !isTestPath(path));
  const how = changesSource
    ? 'no longer expects what it did before the reviewed change'
    : 'now expects something else of unchanged code';
  return changed
    .filter(({ isEstablished }) => isEstablished || !changesSource)
    .map(({ path: file, text: quote }) => {
      return { kind: 'changed_expectation', file, summary: `${file} ${how}: ${quote}`, quote };
    });
}
