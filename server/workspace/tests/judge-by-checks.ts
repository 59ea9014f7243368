import type { ProofOrigin } from '@/server/domain/findings/finding';
import type { TaskVerdict } from '@/server/domain/runs/proof';
import { isFailed, titleOf } from '@/server/domain/runs/test-results';
import type { CheckRun } from '@/server/workspace/checks';
import { describeExit } from '@/server/workspace/commands';

/** What a run of the checks says of a finding that an earlier run of them raised. */
export function judgeByChecks(
  { rule, check, tests }: Pick<ProofOrigin, 'rule' | 'check' | 'tests'>,
  run: CheckRun,
): Pick<TaskVerdict, 'verdict' | 'reason'> {
  const command = [...run.setup, ...run.checks].find(({ line }) => line === check);
  if (!command) return { verdict: 'cannot_tell', reason: `\`${check}\` did not run.` };
  const exit = `${describeExit(command)}.`;
  if (!tests) return { verdict: command.passed ? 'resolved' : 'not_resolved', reason: exit };
  const results = run.checks.find(({ line }) => line === check)?.tests ?? [];
  const own = results.filter(({ id }) => tests.includes(id));
  const bad = own.find((test) =>
    rule === 'broken-test' ? isFailed(test) : test.status !== 'passed',
  );
  if (bad) return { verdict: 'not_resolved', reason: `${titleOf(bad)} still does not pass.` };
  if (own.length === tests.length) return { verdict: 'resolved', reason: 'It fails no longer.' };
  // A file that could not be loaded is reported under its own name only until it can be.
  const hasLoaded =
    command.passed || (results.length > 0 && !results.some((test) => test.unloaded));
  return rule === 'broken-test' && hasLoaded
    ? { verdict: 'resolved', reason: 'It fails no longer.' }
    : { verdict: 'cannot_tell', reason: `The test did not run: ${exit}` };
}
