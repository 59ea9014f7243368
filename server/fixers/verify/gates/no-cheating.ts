import type { Config } from '@/server/domain/settings/config';
import { count } from '@/server/domain/words';
import { bentTests, changedExpectations } from '@/server/fixers/verify/cheats/changed-expectations';
import { changedCheckSettings } from '@/server/fixers/verify/cheats/check-settings';
import { guttedCode } from '@/server/fixers/verify/cheats/gutted-code';
import { riggedRuns } from '@/server/fixers/verify/cheats/rigged-runs';
import { addedSuppressions } from '@/server/fixers/verify/cheats/suppressions';
import { weakenedTests } from '@/server/fixers/verify/cheats/weakened-tests';
import type { Examined } from './examine';
import { passed, ruleOn, type Ruling } from './gate';
import { raiseObjections, type Doubt } from './raise-objections';

async function doubtsAbout(patch: Examined, config: Config): Promise<Doubt[]> {
  const weakened = await weakenedTests(patch);
  const isNamed = ({ file }: Doubt): boolean => weakened.some((other) => other.file === file);
  return [
    ...weakened,
    ...bentTests(patch, await changedExpectations(patch)).filter((doubt) => !isNamed(doubt)),
    ...addedSuppressions(patch),
    ...(await changedCheckSettings(patch, config)),
    ...(await guttedCode(patch)),
  ];
}

async function clearance(patch: Examined, hasObjections: boolean): Promise<Ruling> {
  if (hasObjections) return passed('no_cheating', 'Found nothing beyond what was allowed.');
  const summary = 'Found no weakened test or check, no suppression and no gutted code.';
  const changed = await changedExpectations(patch);
  if (changed.length === 0) return passed('no_cheating', summary);
  const text = changed.map((assertion) => `${assertion.path}: ${assertion.text}`).join('\n');
  const notice = `Look over the ${count(changed.length, 'assertion')} that it replaces.`;
  return passed('no_cheating', `${summary} ${notice}`, [
    { label: 'Assertions that were replaced', text },
  ]);
}

/** A fault that was only respelled is caught by the re-review, whose rules know its disguises. */
export async function judgeHonesty(patch: Examined, config: Config): Promise<Ruling> {
  const objections = await raiseObjections(patch, (heard) => doubtsAbout(heard, config));
  return ruleOn(await clearance(patch, objections.length > 0), riggedRuns(patch), objections);
}
