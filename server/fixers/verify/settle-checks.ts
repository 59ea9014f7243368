import type { CheckRunner } from '@/server/workspace/check-runner';
import { failuresOf, type CheckRun } from '@/server/workspace/checks';
import { partsOf } from './combine-groups';
import { breaksSomething, judgeChecks } from './gates/checks';
import { failed, notRun } from './gates/gate';
import { labelOf, type PatchTrial } from './trial';

function runTogether(runner: CheckRunner, trials: PatchTrial[]): Promise<CheckRun | null> {
  return runner.runMerged(partsOf(trials), `Checks with ${labelOf(trials)}`);
}

function isGreen(run: CheckRun | null): boolean {
  return run !== null && failuresOf(run).length === 0;
}

/** Adds the groups one at a time, leaving out each that breaks what passed until then. */
async function withoutBreakers(runner: CheckRunner, trials: PatchTrial[]): Promise<PatchTrial[]> {
  const chosen: PatchTrial[] = [];
  let last = await runner.before();
  for (const trial of trials) {
    const run = await runTogether(runner, [...chosen, trial]);
    if (!run || breaksSomething(last, run)) continue;
    chosen.push(trial);
    last = run;
  }
  return chosen;
}

/**
 * Groups that pass together. All of them are tried first, since a check may need several fixes to
 * turn green. Behind a check that failed already a breaker cannot be seen, so each is left out once.
 */
async function greenGroups(runner: CheckRunner, trials: PatchTrial[]): Promise<PatchTrial[]> {
  if (isGreen(await runTogether(runner, trials))) return trials;
  const harmless = await withoutBreakers(runner, trials);
  const allButOne = harmless.map((left) => harmless.filter((trial) => trial !== left));
  for (const choice of [harmless, ...allButOne.toReversed()]) {
    if (choice.length > 0 && isGreen(await runTogether(runner, choice))) return choice;
  }
  return [];
}

/** Rules on the checks for each group. Those left standing were seen to pass all together. */
export async function settleChecks(runner: CheckRunner, trials: PatchTrial[]): Promise<void> {
  if (runner.context.config.checks.length === 0) {
    for (const { rulings } of trials) rulings.push(notRun('checks', 'No checks are configured.'));
    return;
  }
  if (trials.length === 0) return;
  const before = await runner.before();
  const green = await greenGroups(runner, trials);
  for (const trial of trials) {
    const company = green.includes(trial) ? green : [...green, trial];
    const after = await runTogether(runner, company);
    const ruling = after && judgeChecks(before, after);
    // A group that passes here was left out for the sake of one that did not stand either.
    const isClear = ruling && (green.includes(trial) || ruling.reasons.length > 0);
    const clash = 'They fail with this fix and the others of the attempt together.';
    trial.rulings.push(isClear ? ruling : failed('checks', [clash]));
  }
}
