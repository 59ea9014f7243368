import type { Config } from '@/server/domain/settings/config';
import { count } from '@/server/domain/words';
import { bentTests, changedExpectations } from '@/server/fixers/verify/cheats/changed-expectations';
import { changedCheckSettings } from '@/server/fixers/verify/cheats/check-settings';
import { guttedCode } from '@/server/fixers/verify/cheats/gutted-code';
import { riggedRuns } from '@/server/fixers/verify/cheats/rigged-runs';
import { addedSuppressions } from '@/server/fixers/verify/cheats/suppressions';
import { weakenedTests } from '@/server/fixers/verify/cheats/weakened-tests';
import type { Examined } from './examine';
import { failed, passed, type Ruling } from './gate';

/** A fault that was only respelled is caught by the re-review, whose rules know its disguises. */
export async function judgeHonesty(patch: Examined, config: Config): Promise<Ruling> {
  const weakened = await weakenedTests(patch);
  const changed = await changedExpectations(patch);
  const problems = [
    ...(weakened.length > 0 ? weakened : bentTests(patch, changed)),
    ...addedSuppressions(patch),
    ...riggedRuns(patch),
    ...(await changedCheckSettings(patch, config)),
    ...(await guttedCode(patch)),
  ];
  if (problems.length > 0) return failed('no_cheating', problems);
  const summary = 'Found no weakened test or check, no suppression and no gutted code.';
  if (changed.length === 0) return passed('no_cheating', summary);
  const text = changed.map((assertion) => `${assertion.path}: ${assertion.text}`).join('\n');
  const notice = `Look over the ${count(changed.length, 'assertion')} that it replaces.`;
  return passed('no_cheating', `${summary} ${notice}`, [
    { label: 'Assertions that were replaced', text },
  ]);
}
