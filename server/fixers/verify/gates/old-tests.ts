import { lineEdits, linesOf } from '@/server/code/line-edits';
import { splitInlineTests } from '@/server/code/tests/inline-tests';
import { isTestData, isTestPath } from '@/server/code/tests/test-paths';
import type { Objection } from '@/server/domain/runs/objections';
import { nameTests, type TestResult } from '@/server/domain/runs/test-results';
import { asksToChangeTests } from '@/server/fixers/verify/cheats/changed-expectations';
import { takeFiles, writeFile } from '@/server/git/patches/patches';
import { failedTests } from '@/server/workspace/tests/flakes';
import { onlyGrows, type Examined, type PatchedFile } from './examine';
import type { GreenPatch } from './find-red';
import { finderIn } from './gate-tests';
import { raiseObjections, type Doubt } from './raise-objections';

/** A line that came with the reviewed change may have pinned the fault, and is free to change. */
async function rewritesOldLines({ established }: Examined, file: PatchedFile): Promise<boolean> {
  const testsOf = async (text: string | null): Promise<string> =>
    isTestPath(file.path) ? (text ?? '') : (await splitInlineTests(file.path, text ?? '')).tests;
  const old = new Set(linesOf(await testsOf(await established.read(file.from))));
  return lineEdits(await testsOf(file.before), await testsOf(file.after))
    .flatMap(({ removed }) => removed)
    .some((line) => /\w/.test(line) && old.has(line));
}

/** The fixed code, with the tests as they were. Their data stays new: a golden file may change. */
async function treeWithOldTests({ runner, patch, parts }: GreenPatch): Promise<string> {
  const { repo } = runner.context;
  const isTestCode = (path: string): boolean => isTestPath(path) && !isTestData(path);
  let tree = await takeFiles(repo, patch.commit, patch.base, isTestCode);
  for (const { path, before, after } of patch.files.filter((file) => parts.mixed.has(file.path))) {
    const { code } = await splitInlineTests(path, after ?? '');
    const { tests } = await splitInlineTests(path, before ?? '');
    tree = await writeFile(repo, tree, path, Buffer.from(`${code}\n${tests}`));
  }
  return tree;
}

/**
 * Runs the tests that a patch rewrote, in their old form, on the fixed code. That shows a changed
 * expectation wherever it was written: in a table of cases, a parameter or a helper.
 */
export async function oldTestsThatFail(
  green: GreenPatch,
  known: Objection[],
): Promise<Objection[]> {
  const { runner, patch, parts, before, others } = green;
  const passing = before.checks.map(({ tests }) => tests?.filter((t) => t.status === 'passed'));
  const holdsTests = (path: string): boolean => passing.flat().some((test) => test?.file === path);
  const rewritten: string[] = [];
  for (const file of patch.files) {
    const { path } = file;
    const isTestCode = file.kind === 'modified' && parts.tests.includes(path) && !isTestData(path);
    const isAsked = known.some((objection) => objection.file === path);
    if (!isTestCode || isAsked || (!holdsTests(path) && onlyGrows(file))) continue;
    if (await rewritesOldLines(patch, file)) rewritten.push(path);
  }
  if (rewritten.length === 0 || !passing.some((tests) => tests?.length)) return [];

  const [helper] = rewritten.filter((path) => !holdsTests(path));
  const blamed = ({ file }: TestResult): string | undefined =>
    rewritten.find((path) => path === file) ?? helper ?? rewritten[0];
  const selections = passing.map((tests) =>
    tests && !helper ? { tests: tests.filter(({ file }) => rewritten.includes(file ?? '')) } : null,
  );
  const tree = await treeWithOldTests(green);
  const run = await runner.runTests([...others, tree], selections, 'The old tests, with the fix');
  const failures = (run?.checks ?? []).flatMap((result, at) => {
    const earlier = finderIn(before.checks[at]);
    return failedTests(result).filter((test) => earlier(test)?.status !== 'failed');
  });
  const doubts = rewritten.flatMap((file): Doubt[] => {
    const own = failures.filter((test) => blamed(test) === file);
    const summary = `As ${file} was before, it fails with the fix: ${nameTests(own)}.`;
    return own.length > 0 ? [{ kind: 'changed_expectation', file, summary }] : [];
  });
  return raiseObjections(patch, async (heard) => (asksToChangeTests(heard) ? [] : doubts));
}
