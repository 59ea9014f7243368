import { maskSecrets } from '@/server/formats/secrets';
import { commandEnvironment, redactKeys } from '@/server/platform/environment';
import type { ProcessResult } from '@/server/platform/run-process';
import type { WorkspaceContext } from './context';
import { runInWorktree } from './run-in-worktree';

export type CommandContext = Pick<WorkspaceContext, 'config' | 'env' | 'signal'>;

export interface CommandResult extends ProcessResult {
  line: string;
  passed: boolean;
}

/** Runs one of the repository's shell lines without our keys. Its output is safe to show. */
export async function runCommand(
  { config, env, signal }: CommandContext,
  folder: string,
  line: string,
  onStdout?: (text: string) => void,
): Promise<CommandResult> {
  const providerKeys = config.providers.flatMap((provider) => provider.key_env ?? []);
  const result = await runInWorktree(['/bin/sh', '-c', line], {
    cwd: folder,
    env: commandEnvironment(env, providerKeys),
    timeoutSeconds: config.check_timeout_seconds,
    signal,
    onStdout,
  });
  return {
    ...result,
    line,
    passed: result.exitCode === 0 && !result.timedOut,
    output: await maskSecrets(redactKeys(result.output, env)),
  };
}

/** Runs lines in order. `setup` stops at a failure; `checks` go on, so that each has a result. */
export async function runCommands(
  context: CommandContext,
  folder: string,
  stage: 'setup' | 'checks',
): Promise<CommandResult[]> {
  const results: CommandResult[] = [];
  for (const line of context.config[stage]) {
    const result = await runCommand(context, folder, line);
    results.push(result);
    if (stage === 'setup' && !result.passed) break;
  }
  return results;
}

/** Such as "`npm test` exited with status 1". */
export function describeExit({ line, exitCode, timedOut }: CommandResult): string {
  if (timedOut) return `\`${line}\` ran past check_timeout_seconds`;
  if (exitCode === null) return `\`${line}\` was ended by a signal`;
  return `\`${line}\` exited with status ${exitCode}`;
}
