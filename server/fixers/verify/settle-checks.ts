import { isForAPerson } from '@/server/domain/runs/objections';
import type { CheckRunner } from '@/server/workspace/check-runner';
import { partsOf } from './combine-groups';
import { judgeChecks, type Comparison } from './gates/checks';
import { pathsOf } from './gates/examine';
import { failed, notRun } from './gates/gate';
import { labelOf, objectionsTo, type PatchTrial } from './trial';

/** Runs the checks that bear on these groups, without and with them. Null where they do not merge. */
export async function checkTogether(
  all: CheckRunner,
  trials: PatchTrial[],
): Promise<(Comparison & { runner: CheckRunner }) | null> {
  const runner = await all.limitedTo(partsOf(trials));
  const after = await runner.runMerged(partsOf(trials), `Checks with ${labelOf(trials)}`);
  if (!after) return null;
  const excused = trials
    .flatMap(objectionsTo)
    .filter(({ kind }) => kind === 'deleted_test')
    .flatMap(({ file }) => file ?? []);
  return {
    runner,
    before: await runner.before(),
    after,
    leftOut: runner.leftOut,
    changed: trials.flatMap(({ patch }) => [...pathsOf(patch)]),
    allowances: trials[0]?.patch.allowances,
    excused,
  };
}

async function areGreen(runner: CheckRunner, trials: PatchTrial[]): Promise<boolean> {
  const checked = await checkTogether(runner, trials);
  return checked !== null && judgeChecks(checked).reasons.length === 0;
}

/** Adds the groups one at a time, leaving out each that is seen to do harm. */
async function withoutBreakers(runner: CheckRunner, trials: PatchTrial[]): Promise<PatchTrial[]> {
  const chosen: PatchTrial[] = [];
  let wasGreen = false;
  for (const trial of trials) {
    const checked = await checkTogether(runner, [...chosen, trial]);
    if (!checked) continue;
    const { reasons, objections, isFinal } = judgeChecks(checked);
    const isInDoubt = !isFinal && !wasGreen && objections.every(isForAPerson);
    if (reasons.length > 0 && !isInDoubt) continue;
    chosen.push(trial);
    wasGreen = reasons.length === 0;
  }
  return chosen;
}

/**
 * Groups that pass together. All of them are tried first, since a check may need several fixes to
 * turn green. Behind a check that failed already a breaker cannot be seen, so each is left out once.
 */
async function greenGroups(runner: CheckRunner, trials: PatchTrial[]): Promise<PatchTrial[]> {
  if (await areGreen(runner, trials)) return trials;
  const harmless = await withoutBreakers(runner, trials);
  const allButOne = harmless.map((left) => harmless.filter((trial) => trial !== left));
  for (const choice of [harmless, ...allButOne.toReversed()]) {
    if (choice.length > 0 && (await areGreen(runner, choice))) return choice;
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
  const green = await greenGroups(runner, trials);
  for (const trial of trials) {
    const company = green.includes(trial) ? green : [...green, trial];
    const checked = await checkTogether(runner, company);
    const ruling = checked && judgeChecks(checked);
    // A group that passes here was left out for the sake of one that did not stand either.
    const isClear = ruling && (green.includes(trial) || ruling.reasons.length > 0);
    const clash = 'They fail with this fix and the others of the attempt together.';
    trial.rulings.push(isClear ? ruling : failed('checks', [clash]));
  }
}
