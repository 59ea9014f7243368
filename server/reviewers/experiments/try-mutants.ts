import { mutantsOf } from '@/server/code/mutants';
import { groupBy } from '@/server/domain/collections';
import type { FindingDraft, LineRange } from '@/server/domain/findings/finding';
import { addedLines } from '@/server/domain/reviews/change';
import type { TestResult } from '@/server/domain/runs/test-results';
import { count, fenced } from '@/server/domain/words';
import type { Coverage } from '@/server/formats/coverage/coverage';
import { masked } from '@/server/reviewers/findings/candidate';
import type { Selection } from '@/server/workspace/tests/selection';
import { screenMutants, type Placed } from './screen-mutants';
import { patchTo, shownFinding } from './shown-finding';
import { passingIn, treeWith, type Subject } from './subject';
import { tryVariant, type Reaction } from './try-variant';
import { likelyTests, testableSources, type Undone } from './undo-change';

const MOST_FINDINGS = 3;

export interface Mutated {
  findings: FindingDraft[];
  /** By file and line: whether a test noticed each fault that was put there. */
  lines: Coverage;
  tried: number;
  /** How many more there were. */
  leftOut: number;
}

/** Each function gets a turn before any gets its second. */
async function chooseMutants(
  subject: Subject,
  undone: Undone,
  coverage: Coverage | null,
): Promise<Placed[]> {
  const most = subject.context.config.run_tests.max_mutants;
  const mutants: Placed[] = [];
  for (const file of testableSources(subject).filter(({ path }) => !undone.untested.has(path))) {
    const { path } = file;
    const lines = [...addedLines(file)].filter((line) => coverage?.get(path)?.get(line) !== false);
    const ranges = lines.map((line): LineRange => [line, line]);
    const text = (await subject.change.head.read(path)) ?? '';
    const found = await mutantsOf({ path, text, ranges }, { most: 2 * most, onlyPlausible: true });
    mutants.push(...found.map((mutant) => ({ ...mutant, path })));
  }
  return [...groupBy(mutants, ownerOf).values()]
    .flatMap((own) => own.map((mutant, turn) => ({ mutant, turn })))
    .sort((a, b) => a.turn - b.turn)
    .map(({ mutant }) => mutant);
}

function ownerOf({ path, owner }: Placed): string {
  return `${path}:${owner.line}`;
}

async function survivor(
  subject: Subject,
  { mutant, tree }: { mutant: Placed; tree: string },
  { command, passed }: Extract<Reaction, { kind: 'unnoticed' }>,
): Promise<FindingDraft> {
  const { path, line, mutated, owner } = mutant;
  const words = {
    file: path,
    lines: [line, line] as LineRange,
    title: `No test notices a fault${owner.name ? ` in ${owner.name}` : ' on this line'}`,
    description: `Tests run this line, but they all still pass when it reads:\n\n${fenced(mutated)}`,
    suggestion: 'Add a test that tells the two apart. If they always do the same, dismiss this.',
  };
  const patch = await patchTo(subject, tree);
  const output = `${count(passed, 'test')} passed, as without the fault.`;
  return masked(
    await shownFinding(subject, words, {
      kind: 'mutant',
      command,
      output,
      ...(patch && { patch }),
    }),
  );
}

/** The tests that need the change, and their neighbours, which cost little once a runner has started. */
function besideWitnesses(tests: TestResult[], { witnesses }: Undone): Selection {
  const files = new Set(tests.filter(({ id }) => witnesses.has(id)).map(({ file }) => file));
  return { tests: tests.filter(({ file }) => files.has(file)) };
}

interface Means {
  undone: Undone;
  coverage: Coverage | null;
  hasTime: () => boolean;
}

/** Puts small faults on changed lines that tests run. It adds to `result` as it goes. */
export async function tryMutants(
  subject: Subject,
  { undone, coverage, hasTime }: Means,
  result: Mutated,
): Promise<void> {
  const most = subject.context.config.run_tests.max_mutants;
  const mutants = await chooseMutants(subject, undone, coverage);
  result.leftOut = mutants.length;
  if (!hasTime()) return;
  const screenings = await screenMutants(subject, mutants.slice(0, most));
  const witnesses = passingIn(subject.head).map((tests) => besideWitnesses(tests, undone));
  const settled = new Set<string>();
  const mark = ({ path, line }: Placed, isPinned: boolean): void => {
    const lines = result.lines.get(path) ?? new Map<number, boolean>();
    result.lines.set(path, lines.set(line, isPinned && lines.get(line) !== false));
  };
  const treeOf = ({ path }: Placed, text: string): Promise<string> =>
    treeWith(subject, new Map([[path, text]]));
  const isRun = async (mutant: Placed, likely: Selection[]): Promise<boolean> => {
    if (screenings.has(mutant) || coverage?.get(mutant.path)?.get(mutant.line)) return true;
    if (mutant.probe === null) return false;
    return (
      (await tryVariant(subject, await treeOf(mutant, mutant.probe), likely)).kind === 'noticed'
    );
  };
  const likelyFor = async (mutant: Placed): Promise<Selection[]> => {
    if (screenings.get(mutant) === 'unnoticed') return [];
    return undone.witnesses.size > 0 ? witnesses : likelyTests(subject, [mutant.path]);
  };
  const tryAlone = async (mutant: Placed): Promise<void> => {
    const [tree, likely] = [await treeOf(mutant, mutant.text), await likelyFor(mutant)];
    const reaction = await tryVariant(subject, tree, likely);
    if (reaction.kind === 'noticed') mark(mutant, true);
    if (reaction.kind !== 'unnoticed') return;
    if (!(await isRun(mutant, likely))) return void settled.add(`${mutant.path}#${mutant.line}`);
    mark(mutant, false);
    settled.add(ownerOf(mutant));
    result.findings.push(await survivor(subject, { mutant, tree }, reaction));
  };

  for (const mutant of mutants) {
    if (result.findings.length === MOST_FINDINGS || result.tried === most) result.leftOut = 0;
    if (result.leftOut === 0) return;
    const screening = screenings.get(mutant);
    const isSettled = settled.has(ownerOf(mutant)) || settled.has(`${mutant.path}#${mutant.line}`);
    if (!isSettled && screening !== 'unreached') {
      if (screening === 'noticed') mark(mutant, true);
      else if (hasTime()) await tryAlone(mutant);
      else return;
      result.tried += 1;
    }
    result.leftOut -= 1;
  }
}
