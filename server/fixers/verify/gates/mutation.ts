import { namedFunctions } from '@/server/code/functions';
import { importsFile, importsOf, sharesPackage, stemOf } from '@/server/code/imports';
import { lineEdits, linesOf, moveRange } from '@/server/code/line-edits';
import { mutantsOf, type Mutant } from '@/server/code/mutants';
import { languageOf } from '@/server/code/syntax';
import { listTests } from '@/server/code/tests/list-tests';
import { isTestPath } from '@/server/code/tests/test-paths';
import type { LineRange } from '@/server/domain/findings/finding';
import type { Evidence } from '@/server/domain/runs/proof';
import { count } from '@/server/domain/words';
import type { FixTask } from '@/server/fixers/fix-job';
import { takeFiles, writeFile } from '@/server/git/patches/patches';
import type { CheckRunner } from '@/server/workspace/check-runner';
import { outputsOf, passedIn } from './checks';
import type { Examined } from './examine';
import { notRun, passed, unproven, type Ruling } from './gate';
import { failedTests, type GreenPatch } from './red-green';

/** Lines to break, as they stand after the patch. */
export interface MutationTarget {
  path: string;
  text: string;
  ranges: LineRange[];
}

const WHOLE_FILE: LineRange = [1, Infinity];

/** The source functions that the cited test calls. */
async function subjectsOf(patch: Examined, test: MutationTarget): Promise<MutationTarget[]> {
  const [[first, last] = WHOLE_FILE] = test.ranges;
  const cases = (await listTests(test.path, test.text)).map(({ lines }) => lines);
  const cited = cases.filter(([from, to]) => from <= last && first <= to);
  const code = cited.flatMap(([from, to]) => linesOf(test.text).slice(from - 1, to)).join('');
  const words = new Set((code || test.text).split(/[^\w$]+/));
  const sources = [...(await patch.after.files()).keys()].filter(
    (path) =>
      !isTestPath(path) && languageOf(path) !== null && languageOf(path) === languageOf(test.path),
  );
  const imports = await importsOf(test.path, test.text);
  const isUsed = (path: string): boolean =>
    stemOf(path) === stemOf(test.path) ||
    sharesPackage(path, test.path) ||
    importsFile(imports, path);

  const targets: MutationTarget[] = [];
  for (const path of sources.filter(isUsed)) {
    const text = (await patch.after.read(path)) ?? '';
    const called = (await namedFunctions(path, text)).filter(({ name }) => words.has(name));
    if (called.length > 0) targets.push({ path, text, ranges: called.map(({ lines }) => lines) });
  }
  return targets;
}

/** The cited lines; where those are a test's own, the code that the test exercises. */
async function mutationTargets(patch: Examined, task: FixTask): Promise<MutationTarget[]> {
  const { file: path, lines } = task.finding;
  const text = path === null ? null : await patch.after.read(path);
  if (path === null || text === null) return [];
  const edits = lineEdits((await patch.before.read(path)) ?? '', text);
  const cited = { path, text, ranges: [lines ? moveRange(edits, lines) : WHOLE_FILE] };
  if (isTestPath(path)) return subjectsOf(patch, cited);
  // A finding about an untested function often cites only its signature.
  const functions = await namedFunctions(path, text);
  const opened = functions.filter((found) => found.lines[0] === cited.ranges[0]?.[0]);
  return [{ ...cited, ranges: [...cited.ranges, ...opened.map((found) => found.lines)] }];
}

interface Outcome {
  isCaught: boolean;
  summary: string;
  evidence: Evidence[];
}

// Each costs one or two runs of the checks.
const MOST_MUTANTS = 5;

/** Caught means that the checks fail with the patch's tests, and pass without them. */
async function tryMutant(
  runner: CheckRunner,
  { patch, others }: GreenPatch,
  mutant: Mutant & { path: string },
): Promise<Outcome> {
  const { repo } = runner.context;
  const place = `${mutant.path}:${mutant.line}`;
  const outcome = (isCaught: boolean, fate: string, outputs: Evidence[] = []): Outcome => ({
    isCaught,
    summary: place,
    evidence: [
      { label: `${place} ${fate}`, text: `- ${mutant.original}\n+ ${mutant.mutated}` },
      ...outputs,
    ],
  });
  const broken = await writeFile(repo, patch.commit, mutant.path, Buffer.from(mutant.text));
  const withNewTests = await runner.runMerged([...others, broken], `Mutation at ${place}`);
  const failures = withNewTests ? failedTests(withNewTests) : [];
  if (failures.length === 0) return outcome(false, 'was not caught');

  const oldTests = await takeFiles(repo, broken, patch.base, isTestPath);
  const control = await runner.runMerged([...others, oldTests], `Mutation at ${place}, old tests`);
  const caught = failures.filter(({ line }) => control && passedIn(control, line));
  if (caught.length === 0) return outcome(false, 'fails the checks without the new test too');
  return outcome(true, 'was caught', outputsOf('With the mutation', caught));
}

async function proveTask(
  runner: CheckRunner,
  green: GreenPatch,
  task: FixTask,
): Promise<Outcome | null> {
  const mutants: (Mutant & { path: string })[] = [];
  for (const target of await mutationTargets(green.patch, task)) {
    const found = await mutantsOf(target, MOST_MUTANTS - mutants.length);
    mutants.push(...found.map((mutant) => ({ ...mutant, path: target.path })));
  }
  if (mutants.length === 0) return null;
  const evidence: Evidence[] = [];
  for (const mutant of mutants) {
    const outcome = await tryMutant(runner, green, mutant);
    evidence.push(...outcome.evidence);
    if (!outcome.isCaught) continue;
    const summary = `The test for ${task.id} catches a mutation at ${outcome.summary} that the old tests miss.`;
    return { isCaught: true, summary, evidence };
  }
  const tried = count(mutants.length, 'mutation');
  const summary = `Of ${tried}, the test for ${task.id} catches none that the old tests miss.`;
  return { isCaught: false, summary, evidence };
}

export async function judgeMutations(
  runner: CheckRunner,
  green: GreenPatch,
  tasks: FixTask[],
): Promise<Ruling> {
  if (tasks.length === 0) return notRun('mutation', 'No task is about a missing or weak test.');
  if (!green.patch.files.some(({ path }) => isTestPath(path))) {
    return notRun('mutation', 'The patch changes no test.');
  }
  const outcomes: Outcome[] = [];
  for (const task of tasks) {
    const outcome = await proveTask(runner, green, task);
    if (!outcome) return notRun('mutation', `Found no line to mutate for ${task.id}.`);
    outcomes.push(outcome);
  }
  const rule = outcomes.every(({ isCaught }) => isCaught) ? passed : unproven;
  const summary = outcomes.map((outcome) => outcome.summary).join(' ');
  return rule(
    'mutation',
    summary,
    outcomes.flatMap(({ evidence }) => evidence),
  );
}
