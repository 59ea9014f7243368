import type { Mutant } from '@/server/code/mutants';
import { withSwitches } from '@/server/code/switch-mutants';
import { runnableLanguageOf } from '@/server/code/syntax';
import { groupBy } from '@/server/domain/collections';
import type { TestResult } from '@/server/domain/runs/test-results';
import { treeOf } from '@/server/git/patches/patches';
import { checksOf } from '@/server/workspace/checks';
import { remembered } from '@/server/workspace/tests/remembered-runs';
import { runCheck, type Bench } from '@/server/workspace/tests/run-check';
import { mostTelling, runWithMutants, type Mark } from '@/server/workspace/tests/run-with-mutants';
import type { Selection } from '@/server/workspace/tests/selection';
import { passingIn, pathsOf, type Subject } from './subject';
import { patienceFor } from './try-variant';

export type Placed = Mutant & { path: string };

/** Only `noticed` and `unreached` settle a mutant. The others say how to try it by itself. */
export type Screening = Mark | 'unreached';

interface Marked {
  marks: [number, Mark][];
  passed: boolean;
}

const canSwitch = ({ runner }: TestResult): boolean => runner === 'vitest' || runner === 'jest';

async function runAll(
  subject: Subject,
  bench: Bench,
  { mutants, selections }: { mutants: Placed[]; selections: (Selection | null)[] },
): Promise<Marked> {
  const numbered = mutants.map((mutant, id) => ({ ...mutant, id }));
  const sources = new Map<string, string>();
  for (const [path, own] of groupBy(numbered, (mutant) => mutant.path))
    sources.set(path, withSwitches((await subject.change.head.read(path)) ?? '', own));
  const all: Marked = { marks: [], passed: true };
  const checks = checksOf(bench.context).slice(0, selections.findLastIndex(Boolean) + 1);
  for (const [at, check] of checks.entries()) {
    const selection = selections[at];
    if (selection) {
      const { marks, passed } = await runWithMutants(bench, check, { selection, sources });
      all.marks.push(...marks);
      all.passed &&= passed;
    } else if (subject.head.checks[at]?.tests === null) {
      // It may build what a later check tests.
      await runCheck(bench, check);
    }
  }
  return all;
}

async function screenWith(
  subject: Subject,
  mutants: Placed[],
  selections: (Selection | null)[],
): Promise<Map<Placed, Screening>> {
  const { context, change, lab } = subject;
  if (mutants.length === 0 || !selections.some(Boolean)) return new Map();
  const tree = await treeOf(context.repo, change.headCommit);
  const isEveryUser = selections.some((selection) => selection?.relatedTo);
  const what = ['screen', isEveryUser, mutants.map(({ path, text }) => [path, text])];
  const marked = await remembered(context, { tree, what }, async () => {
    const work = (bench: Bench): Promise<Marked> => runAll(subject, bench, { mutants, selections });
    return lab.on(tree, work, patienceFor(subject)).finally(() => lab.close());
  });
  const marks = groupBy(marked?.marks ?? [], ([id]) => id);
  // Tests that reach nothing of a file may run it in another process, or in its built form.
  const seen = new Set(mutants.filter((_, id) => marks.has(id)).map(({ path }) => path));
  const screenings = new Map<Placed, Screening>();
  for (const [id, mutant] of mutants.entries()) {
    const mark = mostTelling(marks.get(id)?.map(([, said]) => said) ?? []);
    if (mark) screenings.set(mutant, mark);
    else if (isEveryUser && marked?.passed && seen.has(mutant.path))
      screenings.set(mutant, 'unreached');
  }
  return screenings;
}

/**
 * Tries many mutants in one start of Vitest or Jest: first with the test files that came with the
 * change, then with all that use the mutated files.
 */
export async function screenMutants(
  subject: Subject,
  mutants: Placed[],
): Promise<Map<Placed, Screening>> {
  const passing = passingIn(subject.head).map((tests) => tests.filter(canSwitch));
  const changed = pathsOf(subject.change.changed);
  const all = mutants.filter(({ path }) => runnableLanguageOf(path) === 'javascript');
  const own = passing
    .map((tests) => tests.filter(({ file }) => changed.has(file ?? '')))
    .map((tests) => (tests.length > 0 ? { tests } : null));
  const first = await screenWith(subject, all, own);

  const open = all.filter((mutant) => (first.get(mutant) ?? 'unnoticed') === 'unnoticed');
  // One mutant is as quickly tried by itself.
  if (open.length < 2) return first;
  const relatedTo = [...new Set(open.map(({ path }) => path))];
  const users = passing.map((tests) => (tests.length > 0 ? { tests: [], relatedTo } : null));
  return new Map([...first, ...(await screenWith(subject, open, users))]);
}
