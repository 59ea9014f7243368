import { failuresOf, type CheckResult, type CheckRun } from '@/server/workspace/checks';
import { failingTests } from './tryout';

export type SandboxVerdict =
  /** Everything passed in it, or only named tests failed, and they fail without it too. */
  | { kind: 'worked'; failingEitherWay: number }
  /** Something failed in it, and nobody has tried without it. */
  | { kind: 'not_compared' }
  /** These lines and tests pass only without it. */
  | { kind: 'broke'; lines: string[]; tests: string[] }
  /** These lines fail both ways and name no test, so the sandbox may add a fault of its own. */
  | { kind: 'cannot_tell'; lines: string[] };

/** Also those that the sandbox skipped or never reached. */
function passingOnlyOutside(inside: CheckResult, outside: CheckResult | undefined): string[] {
  const passedInside = (inside.tests ?? []).filter(({ status }) => status === 'passed');
  const ids = new Set(passedInside.map(({ id }) => id));
  return (outside?.tests ?? [])
    .filter(({ id, status }) => status === 'passed' && !ids.has(id))
    .map(({ name }) => name);
}

/** Whether named tests account for a check's failure, and each of them fails outside too. */
function failsAlike(inside: CheckResult, outside: CheckResult | undefined): boolean {
  const failing = failingTests(inside.tests);
  const ids = new Set(failingTests(outside?.tests ?? null).map(({ id }) => id));
  const ranToItsEnd = !inside.timedOut && inside.exitCode === outside?.exitCode;
  return ranToItsEnd && failing.length > 0 && failing.every(({ id }) => ids.has(id));
}

/** Whether the same commands, on the same commit, do in the sandbox what they do without it. */
export function judgeSandbox(inside: CheckRun, outside: CheckRun | null): SandboxVerdict {
  if (failuresOf(inside).length === 0) return { kind: 'worked', failingEitherWay: 0 };
  if (!outside) return { kind: 'not_compared' };

  const brokenSetup = inside.setup.filter(({ passed }, i) => !passed && outside.setup[i]?.passed);
  const pairs = inside.checks.map((check, index) => ({ check, twin: outside.checks[index] }));
  const failed = pairs.filter(({ check }) => !check.passed);
  const brokenChecks = failed.filter(({ twin }) => twin?.passed).map(({ check }) => check);
  const lines = [...brokenSetup, ...brokenChecks].map(({ line }) => line);
  const tests = pairs.flatMap(({ check, twin }) => passingOnlyOutside(check, twin));
  if (lines.length + tests.length > 0) return { kind: 'broke', lines, tests };

  const unexplained = [
    ...inside.setup.filter(({ passed }) => !passed),
    ...failed.filter(({ check, twin }) => !failsAlike(check, twin)).map(({ check }) => check),
  ];
  if (unexplained.length > 0) {
    return { kind: 'cannot_tell', lines: unexplained.map(({ line }) => line) };
  }
  const failing = failed.flatMap(({ check }) => failingTests(check.tests));
  return { kind: 'worked', failingEitherWay: failing.length };
}
