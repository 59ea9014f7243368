import type { FixTask } from '@/server/fixers/fix-job';
import type { CheckRunner } from '@/server/workspace/check-runner';
import { partsOf } from './combine-groups';
import { notRun, type Ruling } from './gates/gate';
import { judgeMutations } from './gates/mutation';
import { judgeRedGreen } from './gates/red-green';
import { checkTogether } from './settle-checks';
import type { PatchTrial } from './trial';

function isAboutTests({ finding }: FixTask): boolean {
  return finding.reviewType === 'test';
}

async function seekProof(
  runner: CheckRunner,
  trial: PatchTrial,
  company: PatchTrial[],
): Promise<[Ruling, Ruling]> {
  const { config } = runner.context;
  const checked = await checkTogether(runner, company);
  if (!checked || checked.after.checks.length === 0) {
    const why =
      config.checks.length === 0 ? 'No checks are configured.' : 'No check covers the fix.';
    return [notRun('red_green', why), notRun('mutation', why)];
  }
  const others = partsOf(company.filter((other) => other !== trial));
  const green = { ...checked, patch: trial.patch, others };
  // Mending a smell, such as a focused test, need not catch more. It is tried only if it must be.
  const wantingTests = trial.patch.tasks
    .filter(isAboutTests)
    .filter(({ finding }) => config.require_proof || finding.category !== 'test_smell');
  return [await judgeRedGreen(green), await judgeMutations(green, wantingTests)];
}

/** Raises a checked fix to proven where it can, and under `require_proof` rejects it otherwise. */
export async function proveFix(
  runner: CheckRunner,
  trial: PatchTrial,
  company: PatchTrial[],
): Promise<void> {
  const [redGreen, mutation] = await seekProof(runner, trial, company);
  const { tasks } = trial.patch;
  const isPassed = ({ gate }: Ruling): boolean => gate.status === 'passed';
  const needed = [
    ...(tasks.every(isAboutTests) ? [] : [redGreen]),
    ...(tasks.some(isAboutTests) ? [mutation] : []),
  ];
  // A new test that finds a real bug has shown its worth without a mutation.
  const foundBug = tasks.every(isAboutTests) && isPassed(redGreen);
  const lacking = foundBug ? [] : needed.filter((ruling) => !isPassed(ruling));
  if (runner.context.config.require_proof) {
    for (const { gate, reasons } of lacking) {
      reasons.push(`require_proof is on, and no test proves this fix. ${gate.summary}`);
    }
  }
  trial.isProven = lacking.length === 0;
  trial.rulings.push(redGreen, mutation);
}
