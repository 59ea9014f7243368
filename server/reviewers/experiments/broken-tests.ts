import { lineEdits, linesOf, type LineEdit } from '@/server/code/line-edits';
import { listTests } from '@/server/code/tests/list-tests';
import { groupBy } from '@/server/domain/collections';
import type { FindingDraft, LineRange } from '@/server/domain/findings/finding';
import { nameTests, titleOf, type TestResult } from '@/server/domain/runs/test-results';
import { count } from '@/server/domain/words';
import { describeExit, type CommandResult } from '@/server/workspace/commands';
import { hides } from '@/server/workspace/tests/selection';
import { failing, patchTo, shownFinding, type Spot } from './shown-finding';
import { treeWith, type Subject } from './subject';
import { failuresOn } from './try-variant';

const MOST_SUSPECTS = 12;
const MOST_FINDINGS = 10;
const MOST_LINES_TO_UNDO = 6;
const LONGEST_OUTPUT = 3000;

interface Suspect extends Spot {
  /** The file without this one edit. */
  undone: Map<string, string>;
  size: number;
}

function linesAfter({ newStart, added }: LineEdit): LineRange {
  const first = added.length > 0 ? newStart : Math.max(1, newStart - 1);
  return [first, first + Math.max(0, added.length - 1)];
}

/** Each run of changed source lines, the smallest first. */
async function suspectsOf({ sources, change }: Subject): Promise<Suspect[]> {
  const suspects: Suspect[] = [];
  for (const { path, oldPath, changesBehaviour } of sources) {
    const [was, is] = await Promise.all([
      change.before.read(oldPath ?? path),
      change.head.read(path),
    ]);
    if (!changesBehaviour || was === null || is === null) continue;
    for (const edit of lineEdits(was, is)) {
      const { newStart, added, removed } = edit;
      const text = linesOf(is)
        .toSpliced(newStart - 1, added.length, ...removed)
        .join('');
      const size = added.length + removed.length;
      suspects.push({ file: path, lines: linesAfter(edit), undone: new Map([[path, text]]), size });
    }
  }
  return suspects.sort((a, b) => a.size - b.size);
}

interface Cause {
  spot: Spot;
  tests: TestResult[];
  /** Set where taking back the lines at `spot` mends the tests. */
  blame?: { undo: string | undefined };
}

/** Takes back one edit at a time, and blames it for the tests that then pass. */
async function findCauses(subject: Subject, broken: TestResult[]): Promise<Cause[]> {
  const suspects = await suspectsOf(subject);
  // Taking back all that a branch does is no fix.
  const hasMore = suspects.length > 1 || subject.sources.some(({ kind }) => kind === 'added');
  const causes: Cause[] = [];
  let left = broken;
  for (const { undone, size, ...spot } of suspects.slice(0, MOST_SUSPECTS)) {
    if (left.length === 0) break;
    const tree = await treeWith(subject, undone);
    const chosen = subject.head.checks.map(({ tests }) =>
      left.filter((test) => tests?.includes(test)),
    );
    const failures = (await failuresOn(subject, tree, chosen))?.flat();
    const isMended = (test: TestResult): boolean =>
      failures?.every((failure) => failure.id !== test.id && !hides(failure, test)) ?? false;
    const tests = left.filter(isMended);
    if (tests.length === 0) continue;
    left = left.filter((test) => !tests.includes(test));
    const isSmall = hasMore && size <= MOST_LINES_TO_UNDO;
    causes.push({
      spot,
      tests,
      blame: { undo: isSmall ? await patchTo(subject, tree) : undefined },
    });
  }
  return causes;
}

async function spotOf({ change }: Subject, { file, name }: TestResult): Promise<Spot> {
  const text = file === null ? null : await change.head.read(file);
  if (file === null || text === null) return { file: null, lines: null };
  const bare = name.replace(/[[/(].*/s, '');
  const found = (await listTests(file, text)).find(
    (test) => name === test.name || bare.endsWith(test.name),
  );
  return { file, lines: found ? [found.lines[0], found.lines[0]] : null };
}

function findingFor(
  subject: Subject,
  command: string,
  { spot, tests, blame }: Cause,
): Promise<FindingDraft> {
  const [first] = tests;
  const one = first?.unloaded
    ? `${titleOf(first)} no longer builds or loads`
    : `The test “${first?.name}” fails`;
  const [fails, it] = tests.length > 1 ? ['fail', 'they'] : ['fails', 'it'];
  const cause = blame
    ? ` With these lines as they were, ${it} ${tests.length > 1 ? 'pass' : 'passes'}.`
    : '';
  const words = {
    title: tests.length > 1 ? `${count(tests.length, 'test')} fail` : one,
    description: `${nameTests(tests)} ${fails} on this branch, twice, and did not fail before it.${cause}`,
    suggestion: 'Mend the code. If the new behaviour is meant, change the test to say so.',
  };
  const shown = { command, ...failing(tests), ...(blame?.undo && { undo: blame.undo }) };
  return shownFinding(subject, { ...spot, ...words }, { kind: 'broken_test', ...shown });
}

/** One finding for each edit that is to blame, and for each file of the tests that remain. */
export async function brokenTests(
  subject: Subject,
  broken: TestResult[],
  { seeksCause }: { seeksCause: boolean },
): Promise<FindingDraft[]> {
  const findings: FindingDraft[] = [];
  for (const { line, tests } of subject.head.checks) {
    const own = broken.filter((test) => tests?.includes(test));
    const causes = seeksCause && own.length > 0 ? await findCauses(subject, own) : [];
    const rest = own.filter((test) => !causes.some((cause) => cause.tests.includes(test)));
    const byFile = [...groupBy(rest, ({ file }) => file).values()];
    const groups = [...byFile.slice(0, MOST_FINDINGS - 1), byFile.slice(MOST_FINDINGS - 1).flat()];
    for (const group of groups) {
      if (group[0]) causes.push({ spot: await spotOf(subject, group[0]), tests: group });
    }
    for (const cause of causes) findings.push(await findingFor(subject, line, cause));
  }
  return findings;
}

/** For a command that names no test, such as a compiler. */
export function brokenCommand(subject: Subject, result: CommandResult): Promise<FindingDraft> {
  const words = {
    file: null,
    lines: null,
    title: `\`${result.line}\` fails`,
    description: `${describeExit(result)} on this branch, twice. It passes on the base.`,
    suggestion: 'Mend the code, and leave the check as it is.',
  };
  const output = result.output.slice(-LONGEST_OUTPUT);
  return shownFinding(subject, words, { kind: 'broken_test', command: result.line, output });
}
