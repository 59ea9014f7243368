import { requireProgram } from '@/server/agents/require-program';
import type { WorkContext } from '@/server/agents/work-context';
import { runProcess, type ProcessResult } from '@/server/platform/run-process';
import { describeExit, runCommands } from '@/server/workspace/commands';
import { stampEdits, type Stamps, type Worktree } from '@/server/workspace/measure-worktree';
import type { Assignment, Fixer } from './fixer';
import { fixerEnvironment, inWorktree, processError } from './in-worktree';

interface CommandSetting {
  command: string[];
  env?: string[];
}

const MOST_MEGABYTES = 32;
const MOST_LIVE_LINES = 200;
const LONGEST_LIVE_LINE = 2000;

/** Runs `setup`, so that the fixer can run tests. What it leaves is not the fixer's work. */
async function prepare(
  context: WorkContext,
  worktree: Worktree,
  assignment: Assignment,
): Promise<Stamps | undefined> {
  if (context.config.setup.length === 0) return undefined;
  const results = await runCommands(context, worktree.folder, 'setup');
  const failed = results.find((result) => !result.passed);
  if (failed) assignment.say(`Before the fix, ${describeExit(failed)}.`);
  return stampEdits(worktree);
}

/** Passes on the first whole lines of a stream; the rest is in the bounded note. */
function liveLines(say: (text: string) => void): (chunk: string) => void {
  let pending = '';
  let shown = 0;
  return (chunk) => {
    if (shown > MOST_LIVE_LINES) return;
    const lines = (pending + chunk).split('\n');
    pending = (lines.pop() ?? '').slice(0, LONGEST_LIVE_LINE);
    for (const line of lines.filter((text) => text.trim() !== '')) {
      shown += 1;
      if (shown > MOST_LIVE_LINES) return say('Further output is not shown live.');
      say(line.slice(0, LONGEST_LIVE_LINE));
    }
  };
}

async function run(
  context: WorkContext,
  setting: CommandSetting,
  { folder, assignment }: { folder: string; assignment: Assignment },
): Promise<ProcessResult> {
  return runProcess(setting.command, {
    cwd: folder,
    env: fixerEnvironment(context.env, setting.env ?? []),
    timeoutSeconds: context.config.timeout_seconds,
    mostOutput: MOST_MEGABYTES * 2 ** 20,
    signal: context.signal,
    input: `${JSON.stringify(assignment.message)}\n`,
    onStdout: liveLines(assignment.say),
  });
}

export function commandFixer(setting: CommandSetting): Fixer {
  return {
    name: 'command',
    fix: (context, assignment) =>
      inWorktree(context, assignment.base, async (worktree) => {
        const { folder } = worktree;
        const byProducts = await prepare(context, worktree, assignment);
        await requireProgram(context, folder, setting.command[0] ?? '', 'Correct fix_agent.');
        const result = await run(context, setting, { folder, assignment });
        const error = result.flooded
          ? `The fixer was stopped after it wrote over ${MOST_MEGABYTES} MB of output.`
          : processError(result, context.config.timeout_seconds);
        return { note: result.output, error, byProducts };
      }),
  };
}
