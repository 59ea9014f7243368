import { openSource } from '@/server/code/code-file';
import type { Demonstration, Experiment } from '@/server/domain/findings/demonstration';
import type { FindingDraft, LineRange } from '@/server/domain/findings/finding';
import { addedLines, type ChangedFile } from '@/server/domain/reviews/change';
import { titleOf, type TestResult } from '@/server/domain/runs/test-results';
import { bounded } from '@/server/domain/words';
import { maskSecrets } from '@/server/formats/secrets';
import { patchBetween } from '@/server/git/patches/patches';
import type { Session } from '@/server/reviewers/review-session';

const LONGEST_PATCH = 200_000;
const LONGEST_MESSAGE = 1500;
const MOST_MESSAGES = 3;
const MOST_TESTS = 200;

type Where = Pick<Session, 'context' | 'change'>;
export type Spot = Pick<FindingDraft, 'file' | 'lines'>;

/** From the reviewed commit to a variant. None that is too long, or that a mask or bytes would spoil. */
export async function patchTo(
  { context, change }: Where,
  tree: string,
): Promise<string | undefined> {
  const patch = (await patchBetween(context.repo, change.headCommit, tree)).toString();
  if (patch.length > LONGEST_PATCH || /[\0\uFFFD]/.test(patch)) return undefined;
  return (await maskSecrets(patch)) === patch ? patch : undefined;
}

/** What some tests said as they failed. */
export function failing(tests: TestResult[]): Required<Pick<Demonstration, 'output' | 'tests'>> {
  const said = tests
    .slice(0, MOST_MESSAGES)
    .map((test) =>
      `${titleOf(test)} failed:\n${bounded(test.message ?? '', LONGEST_MESSAGE)}`.trim(),
    );
  return {
    output: said.join('\n\n'),
    tests: tests.slice(0, MOST_TESTS).map(({ id, name, file }) => ({ id, name, file })),
  };
}

/** The first lines that the change wrote in a file, or where it first took some out. */
export function spotIn(file: ChangedFile, isWanted: (line: number) => boolean = () => true): Spot {
  if (file.kind === 'deleted') return { file: null, lines: null };
  const added = addedLines(file);
  const [hunk] = file.hunks;
  const cut =
    hunk && hunk.newStart + Math.max(0, hunk.lines.findIndex((line) => line.startsWith('-')) - 1);
  const first = [...added].find(isWanted) ?? [...added][0] ?? cut;
  if (!first) return { file: file.path, lines: null };
  const lines: LineRange = [first, first];
  while (added.has(lines[1] + 1) && lines[1] - first < 5) lines[1] += 1;
  return { file: file.path, lines };
}

const CATEGORIES: Record<Experiment, string> = {
  broken_test: 'business_logic_error',
  bent_test: 'business_logic_error',
  untested_change: 'missing_test',
  mutant: 'missing_edge_case',
};

export async function shownFinding(
  { change }: Where,
  words: Spot & Pick<FindingDraft, 'title' | 'description' | 'suggestion'>,
  demonstration: Demonstration & { kind: Experiment },
): Promise<FindingDraft> {
  const { file, lines } = words;
  const source = file === null ? null : await openSource(change.head, file);
  return {
    ...words,
    reviewType: 'test',
    category: CATEGORIES[demonstration.kind],
    priority: 'P2',
    confidence: 100,
    evidence: source && lines && (await source.evidence(lines)),
    traces: [],
    origin: { kind: 'experiment', rule: demonstration.kind },
    demonstration,
  };
}
