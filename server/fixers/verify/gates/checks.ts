import type { Evidence } from '@/server/domain/runs/proof';
import { count } from '@/server/domain/words';
import { failuresOf, type CheckRun } from '@/server/workspace/checks';
import { describeExit, type CommandResult } from '@/server/workspace/commands';
import { failed, passed, type Ruling } from './gate';

export function outputsOf(when: string, results: CommandResult[]): Evidence[] {
  return results.map((result) => ({
    label: `${when}: ${describeExit(result)}`,
    text: result.output,
  }));
}

export function passedIn({ setup, checks }: CheckRun, line: string): boolean {
  return [...setup, ...checks].some((result) => result.line === line && result.passed);
}

export function breaksSomething(before: CheckRun, after: CheckRun): boolean {
  return failuresOf(after).some(({ line }) => passedIn(before, line));
}

function describeFailure(before: CheckRun, result: CommandResult): string {
  const exit = describeExit(result);
  if (passedIn(before, result.line)) return `${exit}. It passed before the fix.`;
  if (!failuresOf(before).some(({ line }) => line === result.line)) {
    return `${exit}. Before the fix, setup failed and it could not run.`;
  }
  return (
    `${exit}, and failed before the fix too: the failure predates the fix. ` +
    'It must still pass, so mend it on the branch or correct the setting.'
  );
}

export function judgeChecks(before: CheckRun, after: CheckRun): Ruling {
  const evidence = [
    ...outputsOf('Before the fix', [...before.setup.filter((r) => !r.passed), ...before.checks]),
    ...outputsOf('After the fix', [...after.setup, ...after.checks]),
  ];
  const problems = failuresOf(after).map((result) => describeFailure(before, result));
  if (problems.length > 0) return failed('checks', problems, evidence);
  const mended = failuresOf(before).map(({ line }) => `\`${line}\``);
  const mending = `passed with the fix; ${mended.join(', ')} failed before it`;
  const history = mended.length > 0 ? mending : 'passed before the fix and after it';
  return passed('checks', `${count(after.checks.length, 'check')} ${history}.`, evidence);
}
