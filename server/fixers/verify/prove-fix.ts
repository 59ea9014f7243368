import { showsGap } from '@/server/domain/findings/demonstration';
import type { GateName } from '@/server/domain/runs/proof';
import { listed } from '@/server/domain/words';
import type { FixTask } from '@/server/fixers/fix-job';
import type { CheckRunner } from '@/server/workspace/check-runner';
import { partsOf } from './combine-groups';
import { acceptedTasks, editedAcceptanceTests, withAccepted } from './gates/acceptance';
import type { GreenPatch } from './gates/find-red';
import { notRun, proving, ruleOn, type Showing } from './gates/gate';
import { judgeMutations } from './gates/mutation';
import { oldTestsThatFail } from './gates/old-tests';
import { judgeRedGreen } from './gates/red-green';
import { partPatch } from './gates/without-fix';
import { checkTogether } from './settle-checks';
import { isStanding, type PatchTrial } from './trial';

function isAboutTests({ finding }: FixTask): boolean {
  return finding.demonstration ? showsGap(finding.demonstration) : finding.reviewType === 'test';
}

/** Null where no check bears on the patch. */
async function greenPatch(
  runner: CheckRunner,
  trial: PatchTrial,
  company: PatchTrial[],
): Promise<GreenPatch | null> {
  const checked = await checkTogether(runner, company);
  if (!checked || checked.after.checks.length === 0) return null;
  const others = partsOf(company.filter((other) => other !== trial));
  return { ...checked, patch: trial.patch, parts: await partPatch(trial.patch), others };
}

/** Adds what only running the old tests can show to the ruling on cheating. */
async function judgeOldTests(green: GreenPatch, { rulings }: PatchTrial): Promise<void> {
  const earlier = rulings.findLast(({ gate }) => gate.name === 'no_cheating');
  if (!earlier) return;
  const known = [...earlier.objections, ...(await oldTestsThatFail(green, earlier.objections))];
  const all = [...known, ...(await editedAcceptanceTests(green.patch, known))];
  if (all.length > earlier.objections.length) rulings.push(ruleOn(earlier, [], all));
}

async function seekProof(
  { context: { config } }: CheckRunner,
  trial: PatchTrial,
  green: GreenPatch | null,
): Promise<[Showing, Showing]> {
  if (!green) {
    const why =
      config.checks.length === 0 ? 'No checks are configured.' : 'No check covers the fix.';
    return [proving(notRun('red_green', why)), proving(notRun('mutation', why))];
  }
  const { patch, verdicts } = trial;
  const accepted = acceptedTasks(patch, verdicts);
  const judge = async (
    name: GateName,
    own: FixTask[],
    seek: (tasks: FixTask[]) => Promise<Showing>,
  ): Promise<Showing> => {
    const tasks = own.filter((task) => accepted.includes(task));
    const rest = own.filter((task) => !accepted.includes(task));
    if (tasks.length === 0) return seek(rest);
    return withAccepted(name, { tasks, verdicts }, rest.length > 0 ? await seek(rest) : null);
  };
  const bugs = patch.tasks.filter((task) => !isAboutTests(task));
  // Mending a smell, such as a focused test, need not catch more. It is tried only if it must be.
  const wantingTests = patch.tasks
    .filter(isAboutTests)
    .filter(({ finding }) => config.require_proof || finding.category !== 'test_smell');
  return [
    await judge('red_green', bugs, (tasks) => judgeRedGreen(green, tasks)),
    await judge('mutation', wantingTests, (tasks) => judgeMutations(green, tasks)),
  ];
}

/** Raises a checked fix to proven where it can, and under `require_proof` rejects it otherwise. */
export async function proveFix(
  runner: CheckRunner,
  trial: PatchTrial,
  company: PatchTrial[],
): Promise<void> {
  const green = await greenPatch(runner, trial, company);
  if (green) await judgeOldTests(green, trial);
  if (!isStanding(trial)) return;
  const [redGreen, mutation] = await seekProof(runner, trial, green);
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
