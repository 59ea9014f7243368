import { namedFunctions } from '@/server/code/functions';
import { importsFile, importsOf, sharesPackage, stemOf } from '@/server/code/imports';
import { lineEdits, linesOf, moveRange } from '@/server/code/line-edits';
import { mutantsOf, type Mutant } from '@/server/code/mutants';
import { languageOf } from '@/server/code/syntax';
import { listTests } from '@/server/code/tests/list-tests';
import { isTestPath } from '@/server/code/tests/test-paths';
import type { LineRange } from '@/server/domain/findings/finding';
import type { Evidence, GateTest } from '@/server/domain/runs/proof';
import { nameTests } from '@/server/domain/runs/test-results';
import { count } from '@/server/domain/words';
import type { FixTask } from '@/server/fixers/fix-job';
import { takeFiles, writeFile } from '@/server/git/patches/patches';
import type { CheckRun } from '@/server/workspace/checks';
import { failedTests } from '@/server/workspace/tests/flakes';
import { outputsOf, quoted } from './checks';
import type { Examined } from './examine';
import { findRed, type GreenPatch, type Red } from './find-red';
import { notRun, passed, proving, unproven, type Showing } from './gate';
import { boundedTests, describeFlakes, finderIn, gateTest, withTests } from './gate-tests';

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
  tests: GateTest[];
}

// Each costs a run of the patch's tests and, if they catch it, one of the old tests.
const MOST_MUTANTS = 5;

/** A mutation that only keeps a file from loading or building shows nothing about its tests. */
function isCatch({ failures, failedFile }: Red): boolean {
  return failures.length > 0 || failedFile !== undefined;
}

function missesIt({ before }: GreenPatch, control: CheckRun | null, { at }: Red): boolean {
  const result = control?.checks[at];
  if (!result || result.timedOut) return false;
  if (result.tests === null) return result.passed;
  const earlier = finderIn(before.checks[at]);
  return failedTests(result).every((test) => earlier(test)?.status === 'failed');
}

/** Caught means that one of the patch's tests fails, and that without them no test does. */
async function tryMutant(green: GreenPatch, mutant: Mutant & { path: string }): Promise<Outcome> {
  const { runner, patch, others } = green;
  const { repo } = runner.context;
  const place = `${mutant.path}:${mutant.line}`;
  const fate = (what: string): Evidence => ({
    label: `${place} ${what}`,
    text: `- ${mutant.original}\n+ ${mutant.mutated}`,
  });
  const tree = await writeFile(repo, patch.commit, mutant.path, Buffer.from(mutant.text));
  const checks = (await findRed(green, { tree, label: `Mutation at ${place}` }))?.checks ?? [];
  const flakes = checks.flatMap(({ flaky }) => flaky.map((t) => gateTest(t, t.status, 'passed')));
  const missed = (why: string): Outcome => ({
    isCaught: false,
    summary: place,
    evidence: [fate(why)],
    tests: flakes,
  });
  if (!checks.some(isCatch)) {
    const isUnloaded = checks.some(({ unloaded }) => unloaded.length > 0);
    return missed(isUnloaded ? 'does not load or build' : 'was not caught');
  }

  const oldTests = await takeFiles(repo, tree, patch.base, isTestPath);
  const control = await runner.runMerged([...others, oldTests], `Mutation at ${place}, old tests`);
  const caught = checks.filter((check) => isCatch(check) && missesIt(green, control, check));
  if (caught.length === 0) return missed('fails the checks without the new test too');
  const failures = caught.flatMap((check) => check.failures);
  const results = caught.map(({ result }) => result);
  const how =
    failures.length > 0
      ? `With it, ${count(failures.length, 'test fails', 'tests fail')}: ${nameTests(failures)}.`
      : `Only the exit status of ${quoted(results.map(({ line }) => line))} shows this.`;
  return {
    isCaught: true,
    summary: `a mutation at ${place} that the old tests miss. ${how}`,
    evidence: [fate('was caught'), ...outputsOf('With the mutation', results)],
    tests: [...failures.map((test) => gateTest(test, 'failed', 'passed')), ...flakes],
  };
}

async function proveTask(green: GreenPatch, task: FixTask): Promise<Outcome | null> {
  const mutants: (Mutant & { path: string })[] = [];
  for (const target of await mutationTargets(green.patch, task)) {
    const found = await mutantsOf(target, { most: MOST_MUTANTS - mutants.length });
    mutants.push(...found.map((mutant) => ({ ...mutant, path: target.path })));
  }
  if (mutants.length === 0) return null;
  const evidence: Evidence[] = [];
  const tests: GateTest[] = [];
  for (const mutant of mutants) {
    const outcome = await tryMutant(green, mutant);
    evidence.push(...outcome.evidence);
    tests.push(...outcome.tests);
    if (!outcome.isCaught) continue;
    const summary = `The test for ${task.id} catches ${outcome.summary}`;
    return { isCaught: true, summary, evidence, tests };
  }
  const tried = count(mutants.length, 'mutation');
  const summary = `Of ${tried}, the test for ${task.id} catches none that the old tests miss.`;
  return { isCaught: false, summary, evidence, tests };
}

export async function judgeMutations(green: GreenPatch, tasks: FixTask[]): Promise<Showing> {
  const skipped = (why: string): Showing => proving(notRun('mutation', why));
  if (tasks.length === 0) return skipped('No task is about a missing or weak test.');
  if (!green.patch.files.some(({ path }) => isTestPath(path))) {
    return skipped('The patch changes no test.');
  }
  const outcomes: (Outcome & { id: string })[] = [];
  const unmutated: string[] = [];
  for (const task of tasks) {
    const outcome = await proveTask(green, task);
    if (outcome) outcomes.push({ ...outcome, id: task.id });
    else unmutated.push(`Found no line to mutate for ${task.id}.`);
  }
  if (outcomes.length === 0) return skipped(unmutated.join(' '));
  const caught = outcomes.filter(({ isCaught }) => isCaught).map(({ id }) => id);
  const rule = caught.length === tasks.length ? passed : unproven;
  const tests = boundedTests(outcomes.flatMap((outcome) => outcome.tests));
  const summary = [
    ...outcomes.map((outcome) => outcome.summary),
    ...unmutated,
    ...describeFlakes(tests.filter(({ flaky }) => flaky)),
  ].join(' ');
  const evidence = outcomes.flatMap((outcome) => outcome.evidence);
  return proving(withTests(rule('mutation', summary, evidence), tests), caught);
}
