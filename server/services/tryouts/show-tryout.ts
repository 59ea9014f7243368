import { stripVTControlCharacters } from 'node:util';
import { countTests, type TestResult, type TestStatus } from '@/server/domain/runs/test-results';
import { lineOf } from '@/server/domain/settings/commands';
import type { App } from '@/server/services/app';
import type { CheckResult, CheckRun } from '@/server/workspace/checks';
import type { CommandResult } from '@/server/workspace/commands';
import type { SetupResult } from '@/server/workspace/workspace';
import { judgeSandbox, type SandboxVerdict } from './judge-sandbox';
import { failingTests, runOf, type Commands, type Pass } from './tryout';

const MOST_FAILING_TESTS = 50;

interface LineView {
  kind: 'setup' | 'check';
  line: string;
  /** Null where an earlier setup line failed, so that this one never ran. */
  result:
    | (Omit<CommandResult, 'line'> & {
        reused: boolean;
        notice: string | null;
        /** Null where only the exit status counts. */
        counts: Record<TestStatus | 'flaky', number> | null;
        failing: Pick<TestResult, 'name' | 'file' | 'message'>[];
      })
    | null;
}

type PassView =
  | { state: 'running'; startedAt: Date; line: string | null; log: string }
  | { state: 'finished'; milliseconds: number; lines: LineView[] }
  | { state: 'cancelled'; log: string }
  | { state: 'no_sandbox' | 'failed'; problem: string; log: string };

export interface TryoutView extends Commands {
  id: string;
  branch: string | null;
  commit: string;
  sandboxed: PassView;
  unconfined: PassView | null;
  /** Null unless the commands ran to their end in the sandbox. */
  verdict: SandboxVerdict | null;
}

/** As a terminal would leave it: no colour codes, and of a progress bar only its last state. */
function plain(output: string): string {
  return stripVTControlCharacters(output)
    .split(/\r*\n/)
    .map((line) => line.split('\r').findLast(Boolean) ?? '')
    .join('\n');
}

function resultView(
  result: CommandResult & Partial<SetupResult & CheckResult>,
): LineView['result'] {
  const { line: _line, notice, reportProblem, reused = false, tests = null, ...exit } = result;
  return {
    ...exit,
    output: plain(result.output),
    reused,
    notice: notice ?? (reportProblem ? `It ${reportProblem}.` : null),
    counts: tests && { ...countTests(tests), flaky: tests.filter(({ flaky }) => flaky).length },
    failing: failingTests(tests)
      .slice(0, MOST_FAILING_TESTS)
      .map(({ name, file, message }) => ({ name, file, message: message && plain(message) })),
  };
}

function linesOf({ setup, checks }: Commands, run: CheckRun): LineView[] {
  const view = (kind: LineView['kind'], line: string, result?: CommandResult): LineView => ({
    kind,
    line,
    result: result ? resultView(result) : null,
  });
  return [
    ...setup.map((entry, index) => view('setup', lineOf(entry), run.setup[index])),
    ...checks.map((entry, index) => view('check', lineOf(entry), run.checks[index])),
  ];
}

function passView(commands: Commands, { startedAt, line, log, end }: Pass): PassView {
  if (end?.state === 'finished') {
    return { state: end.state, milliseconds: end.milliseconds, lines: linesOf(commands, end.run) };
  }
  const text = plain(log.toString());
  return end ? { ...end, log: text } : { state: 'running', startedAt, line, log: text };
}

/** The repository's latest tryout, while it runs and until it is confirmed or discarded. */
export function showTryout(app: App, repositoryId: string): TryoutView | null {
  const tryout = app.tryouts.get(repositoryId);
  if (!tryout) return null;
  const { id, branch, commit, config, sandboxed, unconfined } = tryout;
  const inside = runOf(sandboxed);
  return {
    id,
    branch,
    commit,
    setup: config.setup,
    checks: config.checks,
    sandboxed: passView(config, sandboxed),
    unconfined: unconfined && passView(config, unconfined),
    verdict: inside && judgeSandbox(inside, runOf(unconfined)),
  };
}
