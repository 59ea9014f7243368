import { maskSecrets } from '@/server/formats/secrets';
import { commandEnvironment, redactKeys, type Environment } from '@/server/platform/environment';
import type { ProcessResult } from '@/server/platform/run-process';
import type { WorkspaceContext } from './context';
import { runInWorktree } from './run-in-worktree';

export type CommandContext = Pick<WorkspaceContext, 'config' | 'env' | 'signal' | 'onCommand'>;

export interface CommandResult extends ProcessResult {
  line: string;
  passed: boolean;
  milliseconds: number;
}

export interface CommandOptions {
  /** Added to the workspace's. */
  env?: Environment;
  /** Unmasked and unbounded: for reading a report, never for showing. */
  onStdout?: (text: string) => void;
  /** The line that the result and live output name, where the one that runs is our rewording. */
  shownAs?: string;
}

/** Runs one of the repository's shell lines without our keys. Its output is safe to show. */
export async function runCommand(
  { config, env, signal, onCommand }: CommandContext,
  folder: string,
  line: string,
  options: CommandOptions = {},
): Promise<CommandResult> {
  const providerKeys = config.providers.flatMap((provider) => provider.key_env ?? []);
  const started = performance.now();
  const result = await runInWorktree(['/bin/sh', '-c', line], {
    cwd: folder,
    env: { ...commandEnvironment(env, providerKeys), ...options.env },
    timeoutSeconds: config.check_timeout_seconds,
    signal,
    onStdout: options.onStdout,
    onOutput: onCommand?.(options.shownAs ?? line),
  });
  return {
    ...result,
    line: options.shownAs ?? line,
    milliseconds: Math.round(performance.now() - started),
    passed: result.exitCode === 0 && !result.timedOut,
    output: await maskSecrets(redactKeys(result.output, env)),
  };
}

/** Such as "`npm test` exited with status 1". */
export function describeExit({ line, exitCode, timedOut }: CommandResult): string {
  if (timedOut) return `\`${line}\` ran past check_timeout_seconds`;
  if (exitCode === null) return `\`${line}\` was ended by a signal`;
  return `\`${line}\` exited with status ${exitCode}`;
}
