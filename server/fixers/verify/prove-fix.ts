import { listed } from '@/server/domain/words';
import type { FixTask } from '@/server/fixers/fix-job';
import type { CheckRunner } from '@/server/workspace/check-runner';
import { partsOf } from './combine-groups';
import { notRun, proving, type Showing } from './gates/gate';
import { judgeMutations } from './gates/mutation';
import { judgeRedGreen } from './gates/red-green';
import { partPatch } from './gates/without-fix';
import { checkTogether } from './settle-checks';
import type { PatchTrial } from './trial';

function isAboutTests({ finding }: FixTask): boolean {
  return finding.reviewType === 'test';
}

async function seekProof(
  runner: CheckRunner,
  trial: PatchTrial,
  company: PatchTrial[],
): Promise<[Showing, Showing]> {
  const { config } = runner.context;
  const checked = await checkTogether(runner, company);
  if (!checked || checked.after.checks.length === 0) {
    const why =
      config.checks.length === 0 ? 'No checks are configured.' : 'No check covers the fix.';
    return [proving(notRun('red_green', why)), proving(notRun('mutation', why))];
  }
  const others = partsOf(company.filter((other) => other !== trial));
  const green = { ...checked, patch: trial.patch, parts: await partPatch(trial.patch), others };
  // Mending a smell, such as a focused test, need not catch more. It is tried only if it must be.
  const wantingTests = trial.patch.tasks
    .filter(isAboutTests)
    .filter(({ finding }) => config.require_proof || finding.category !== 'test_smell');
  return [
    await judgeRedGreen(
      green,
      trial.patch.tasks.filter((task) => !isAboutTests(task)),
    ),
    await judgeMutations(green, wantingTests),
  ];
}

/** Raises a checked fix to proven where it can, and under `require_proof` rejects it otherwise. */
export async function proveFix(
  runner: CheckRunner,
  trial: PatchTrial,
  company: PatchTrial[],
): Promise<void> {
  const [redGreen, mutation] = await seekProof(runner, trial, company);
  const { tasks } = trial.patch;
  const isRed = redGreen.gate.status === 'passed';
  // A new test that finds a real bug has shown its worth without a mutation.
  const foundBug = tasks.every(isAboutTests) && isRed;
  const isProven = (task: FixTask): boolean =>
    foundBug || (isAboutTests(task) ? mutation : redGreen).proves.includes(task.id);
  trial.proven = tasks.filter(isProven).map(({ id }) => id);
  for (const shown of [redGreen, mutation]) {
    const lacking = tasks.filter(
      (task) => !isProven(task) && isAboutTests(task) === (shown === mutation),
    );
    if (!runner.context.config.require_proof || lacking.length === 0) trial.rulings.push(shown);
    else {
      const what =
        tasks.length === 1 ? 'this fix' : `the fix for ${listed(lacking.map(({ id }) => id))}`;
      const reasons = [`require_proof is on, and no test proves ${what}. ${shown.gate.summary}`];
      trial.rulings.push({ ...shown, reasons, isFinal: true });
    }
  }
}
