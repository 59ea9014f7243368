import { agentEnvironment } from '@/server/platform/environment';
import { runInWorktree } from '@/server/workspace/run-in-worktree';
import { processError, requireProgram, type ProgramJob, type ProgramReport } from './program';
import type { WorkContext } from './work-context';

export interface CommandSetting {
  command: string[];
  env?: string[];
}

const MOST_MEGABYTES = 32;
const MOST_LIVE_LINES = 200;
const LONGEST_LIVE_LINE = 2000;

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

/** Runs the user's own command as an agent, with its job on standard input. */
export async function runCommandAgent(
  context: WorkContext,
  setting: CommandSetting,
  { folder, input, say }: ProgramJob,
): Promise<ProgramReport> {
  const timeoutSeconds = context.config.timeout_seconds;
  await requireProgram(context, folder, setting.command[0] ?? '', 'Correct fix_agent.');
  const result = await runInWorktree(setting.command, {
    cwd: folder,
    env: agentEnvironment(context.env, setting.env ?? []),
    timeoutSeconds,
    mostOutput: MOST_MEGABYTES * 2 ** 20,
    signal: context.signal,
    input,
    onStdout: liveLines(say),
  });
  const error = result.flooded
    ? `The fixer was stopped after it wrote over ${MOST_MEGABYTES} MB of output.`
    : processError(result, timeoutSeconds);
  return { note: result.output, error };
}
