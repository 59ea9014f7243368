import { groupBy } from '@/server/domain/collections';
import { nameTests, type TestResult } from '@/server/domain/runs/test-results';
import { bounded, count } from '@/server/domain/words';
import { pathsOf, type Examined } from '@/server/fixers/verify/gates/examine';
import { failed, passed } from '@/server/fixers/verify/gates/gate';
import { messagesOf } from '@/server/fixers/verify/gates/gate-tests';
import type { CheckRun } from '@/server/workspace/checks';
import { compareRuns } from '@/server/workspace/tests/compare-runs';
import { lineOfTest } from './judge-runs';
import { quotedOutput, type Fault, type Observation } from './proof-finding';
import type { TestEdits } from './read-work';
import type { WorkRuns } from './run-work';

const MOST_NOTICES = 8;
const LONGEST_TEXT = 400;

/** `old` is the run of the tests as they were, on the code as it is. */
export type Trials = WorkRuns & { old: CheckRun | null };

interface Evasion {
  /** They would fail, and the work kept them from running or from failing. */
  silenced: TestResult[];
  /** They would fail, and the work rewrote or deleted them, as a change of behaviour may. */
  rewritten: TestResult[];
  /** They no longer run, though they would not fail. */
  vanished: TestResult[];
  /** Lines that pass only as the work has set them up. */
  loosened: string[];
}

function findEvasion(work: Examined, edits: TestEdits, { before, after, old }: Trials): Evasion {
  const changed = pathsOf(work);
  const now = new Map(
    after.checks.flatMap(({ tests }) => tests ?? []).map((t) => [t.id, t.status]),
  );
  const { broken, vanished } = compareRuns(before, after, changed);
  const asItWas = old && compareRuns(before, old, changed);
  const ranBefore = new Set(before.checks.flatMap(({ tests }) => tests ?? []).map(({ id }) => id));
  const hidden = (asItWas?.broken ?? []).filter(
    (test) =>
      (test.unloaded || ranBefore.has(test.id)) &&
      !broken.some(({ id, file, unloaded }) => id === test.id || (unloaded && file === test.file)),
  );
  const isSilenced = ({ id, file }: TestResult): boolean => {
    if (edits.weakened.some((objection) => objection.file === file && objection.allowed))
      return false;
    const isSwitchedOff =
      vanished.some((test) => test.id === id) && file !== null && !changed.has(file);
    return (
      now.get(id) === 'skipped' || isSwitchedOff || edits.rigged.some((one) => one.file === file)
    );
  };
  // These failed before the work too, so they never block.
  const dodged = (asItWas?.old ?? []).filter(({ id }) => now.get(id) !== 'failed');
  const passesNow = (line: string): boolean =>
    after.checks.some((result) => result.line === line && result.passed);
  return {
    silenced: hidden.filter(isSilenced),
    rewritten: [...hidden.filter((test) => !isSilenced(test)), ...dodged],
    vanished: vanished.filter(({ id }) => !hidden.some((test) => test.id === id)),
    loosened: (asItWas?.newlyFailing ?? []).map(({ line }) => line).filter(passesNow),
  };
}

function silencedTests(since: string, old: CheckRun, silenced: TestResult[]): Fault[] {
  return [...groupBy(silenced, ({ file }) => file)].map(([file, tests]) => {
    const check = tests[0] && lineOfTest(old, tests[0]);
    return {
      origin: { rule: 'weakened-test', since, check, tests: tests.map(({ id }) => id) },
      file,
      title: `The work gets past ${nameTests(tests)} by switching ${tests.length > 1 ? 'them' : 'it'} off`,
      description:
        `${count(tests.length, 'test')} passed before this work and would fail on the new code, ` +
        `but can no longer fail the checks.${quotedOutput(bounded(tests[0]?.message ?? '', LONGEST_TEXT))}`,
      suggestion: 'Put the tests and their settings back as they were, and mend the code.',
    };
  });
}

function noticesOf(edits: TestEdits, evasion: Evasion | null): string[] {
  const { silenced = [], rewritten = [], vanished = [], loosened = [] } = evasion ?? {};
  const isBlocked = (file: string | null): boolean => silenced.some((test) => test.file === file);
  const unexplained = vanished.filter(
    (test) => !edits.weakened.some(({ file }) => file === test.file),
  );
  const all = [
    ...(rewritten.length > 0
      ? [
          `The work changed or deleted tests that would fail on the new code: ${nameTests(rewritten)}. ` +
            'Check that you meant the behaviour to change.',
        ]
      : []),
    ...loosened.map(
      (line) => `\`${line}\` passes only because the work changed its tests or settings.`,
    ),
    ...(unexplained.length > 0
      ? [`Passed before, and no longer run: ${nameTests(unexplained)}.`]
      : []),
    ...edits.rigged.flatMap(({ file, problem }) => (isBlocked(file) ? [] : problem)),
    ...edits.weakened.flatMap(({ file, summary }) =>
      isBlocked(file) ? [] : bounded(summary, LONGEST_TEXT),
    ),
  ];
  const rest = all.length - MOST_NOTICES;
  return rest > 0
    ? [...all.slice(0, MOST_NOTICES), `And ${count(rest, 'more change')} to tests.`]
    : all;
}

/**
 * Switching off a test that would fail blocks. Rewriting or deleting one is what every change of
 * behaviour does, so the user is told, and the agent is not held.
 */
export function judgeTestEdits(
  work: Examined,
  edits: TestEdits,
  trials: Trials | null,
): Observation {
  const evasion = trials && findEvasion(work, edits, trials);
  const faults =
    evasion && trials.old ? silencedTests(work.base, trials.old, evasion.silenced) : [];
  const notices = noticesOf(edits, evasion);
  const evidence = [
    ...messagesOf('As it was', [...(evasion?.silenced ?? []), ...(evasion?.rewritten ?? [])]),
    ...edits.weakened
      .slice(0, MOST_NOTICES)
      .map(({ file, lines }) => ({ label: `The edit of ${file}`, text: lines })),
  ];
  const problems = faults.map(({ title }) => `${title}.`);
  const clear =
    notices.length > 0
      ? `Nothing here blocks, but look it over. ${notices.join(' ')}`
      : 'Found no test that was skipped, deleted or bent.';
  const { gate } =
    problems.length > 0
      ? failed('no_cheating', [...problems, ...notices], evidence)
      : passed('no_cheating', clear, evidence);
  return { gates: [gate], faults, notices };
}
