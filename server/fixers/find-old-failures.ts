import type { WorkContext } from '@/server/agents/work-context';
import type { OldFailure, OldFailures } from '@/server/domain/runs/old-failures';
import { listFiles } from '@/server/git/changes/list-changes';
import { checksOf, limitChecks, type CheckResult } from '@/server/workspace/checks';
import { describeExit } from '@/server/workspace/commands';
import { failedTests } from '@/server/workspace/tests/flakes';
import { checkBefore } from '@/server/workspace/tests/remembered-runs';
import type { FixJob } from './fix-job';
import { startingPoint } from './starting-point';

const MOST_TESTS = 50;
const OUTPUT_LINES = 30;

function failureOf(result: CheckResult, consequence = ''): OldFailure {
  const tests = failedTests(result);
  return {
    command: result.line,
    summary: describeExit(result) + consequence,
    tests: tests.slice(0, MOST_TESTS).map(({ name, file }) => ({ name, file })),
    total: tests.length,
    output: result.output.trimEnd().split('\n').slice(-OUTPUT_LINES).join('\n'),
  };
}

/** Runs the checks that bear on the change and its tasks, on the code that a fixer would get. */
export async function findOldFailures(
  context: WorkContext,
  job: FixJob,
): Promise<Extract<OldFailures, { status: 'checked' }>> {
  const limited = limitChecks(context, [
    ...(await listFiles(context.repo, job.reviewed)).map(({ path }) => path),
    ...[...job.tasks, ...job.unapproved].flatMap(({ finding }) => finding.file ?? []),
  ]);
  const commit = await startingPoint(context.repo, job);
  const { setup, checks } = await checkBefore(limited, commit);
  const failures = [
    ...setup
      .filter(({ passed }) => !passed)
      .map((step) => failureOf({ ...step, tests: null }, ', so no check could run')),
    ...checks
      .filter((check) => !check.passed || failedTests(check).length > 0)
      .map((check) => failureOf(check)),
  ];
  return { commit, status: 'checked', checks: checksOf(limited).map(({ run }) => run), failures };
}
