import { mutantsOf, type Mutant } from '@/server/code/mutants';
import { isTestPath } from '@/server/code/tests/test-paths';
import type { Evidence } from '@/server/domain/proof';
import { count } from '@/server/domain/words';
import type { FixTask } from '@/server/fixers/fix-job';
import { takeFiles, writeFile } from '@/server/git/patches';
import type { CheckRunner } from '@/server/workspace/check-runner';
import { outputsOf, passedIn } from './checks';
import { notRun, passed, unproven, type Ruling } from './gate';
import { mutationTargets } from './mutation-targets';
import { failedTests, type GreenPatch } from './red-green';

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
