import { splitInlineTests } from '@/server/code/tests/inline-tests';
import { isTestPath, mayHoldTests } from '@/server/code/tests/test-paths';
import { groupBy } from '@/server/domain/collections';
import type { FindingDraft } from '@/server/domain/findings/finding';
import type { ChangedFile } from '@/server/domain/reviews/change';
import { nameTests, type TestResult } from '@/server/domain/runs/test-results';
import { takeFiles } from '@/server/git/patches/patches';
import type { CheckRun } from '@/server/workspace/checks';
import { failedTests } from '@/server/workspace/tests/flakes';
import { hides } from '@/server/workspace/tests/selection';
import { failing, patchTo, shownFinding, spotIn } from './shown-finding';
import { passingIn, pathsOf, treeWith, type Subject } from './subject';
import { failuresOn } from './try-variant';

const MOST_FINDINGS = 3;

/** The tests that were there before, and that the change touched. */
export function editedTests({ change }: Pick<Subject, 'change'>): ChangedFile[] {
  return change.changed.filter(
    ({ kind, path, oldPath }) => kind !== 'added' && mayHoldTests(oldPath ?? path),
  );
}

/** Source files with their new code and the tests that they held before. */
async function withOldInlineTests({ change, sources }: Subject): Promise<Map<string, string>> {
  const texts = new Map<string, string>();
  for (const { path } of sources.filter(({ kind }) => kind === 'modified')) {
    const was = await splitInlineTests(path, (await change.before.read(path)) ?? '');
    const is = await splitInlineTests(path, (await change.head.read(path)) ?? '');
    if (was.tests !== is.tests) texts.set(path, `${is.code}\n${was.tests}`);
  }
  return texts;
}

function describe(tests: TestResult[]): Pick<FindingDraft, 'title' | 'description' | 'suggestion'> {
  const [first] = tests;
  const isUnloaded = tests.every(({ unloaded }) => unloaded);
  const named =
    tests.length === 1 ? `the old test “${first?.name}” fails` : `${tests.length} old tests fail`;
  const what = isUnloaded ? 'no longer builds or loads' : 'fails';
  return {
    title: `Behaviour changed: ${isUnloaded ? 'the old tests no longer build or load' : named}`,
    description:
      `This branch changed, skipped or deleted ${nameTests(tests)}. ` +
      `In its old form ${tests.length === 1 ? 'it' : 'each'} passes on the base, and ${what} on the new code.`,
    suggestion:
      'If the change of behaviour is meant, dismiss this. If not, put the test back and mend the code.',
  };
}

/** Runs the tests as they were on the code as it is. Null where they could not run. */
export async function bentTests(subject: Subject, base: CheckRun): Promise<FindingDraft[] | null> {
  const { context, change, head, sources } = subject;
  const inline = await withOldInlineTests(subject);
  const edited = editedTests(subject).filter(
    ({ path, oldPath }) => isTestPath(oldPath ?? path) || inline.has(path),
  );
  const changesCode = change.changed.some(({ path }) => !isTestPath(path));
  if (edited.length === 0 || !changesCode || !change.range.base) return [];

  const paths = pathsOf(edited);
  const passing = passingIn(base);
  const holders = new Set(passing.flat().map(({ file }) => file));
  // Any test may use a helper or a fixture.
  const editsHelper = edited.some(({ path, oldPath }) => !holders.has(oldPath ?? path));
  const chosen = passing.map((tests) =>
    tests.filter(({ file }) => editsHelper || paths.has(file ?? '')),
  );
  if (chosen.flat().length === 0) return [];
  const oldFiles = await takeFiles(context.repo, change.headCommit, change.range.base, isTestPath);
  const tree = await treeWith(subject, inline, oldFiles);
  const failures = await failuresOn(subject, tree, chosen);
  if (!failures) return null;

  const patch = await patchTo(subject, tree);
  const findings: FindingDraft[] = [];
  for (const [at, { line: command }] of head.checks.entries()) {
    const broken = failedTests(head.checks[at]);
    const isSaid = (test: TestResult): boolean =>
      broken.some((other) => other.id === test.id || hides(other, test));
    const bent = (failures[at] ?? []).filter((test) => !isSaid(test));
    const fileOf = ({ file }: TestResult): ChangedFile | undefined =>
      edited.find(({ path, oldPath }) => (oldPath ?? path) === file) ?? edited[0];
    for (const [file, tests] of groupBy(bent, fileOf)) {
      const [place] = [file, ...sources].filter((one) => one && one.kind !== 'deleted');
      const spot = place ? spotIn(place) : { file: null, lines: null };
      const shown = {
        kind: 'bent_test',
        command,
        ...failing(tests),
        ...(patch && { patch }),
      } as const;
      findings.push(await shownFinding(subject, { ...spot, ...describe(tests) }, shown));
    }
  }
  return findings.slice(0, MOST_FINDINGS);
}
