import { FixpointError } from '@/server/domain/errors';
import { maskSecrets } from '@/server/formats/secrets';
import { BoundedOutput } from '@/server/platform/bounded-output';
import { commandEnvironment, redactKeys, type Environment } from '@/server/platform/environment';
import { OUTPUT_LIMIT, type ProcessResult } from '@/server/platform/run-process';
import type { WorkspaceContext } from './context';

export interface CommandResult extends ProcessResult {
  line: string;
  passed: boolean;
  milliseconds: number;
}

export interface CommandOptions {
  /** Added to the workspace's. */
  env?: Environment;
  /** A shorter limit than `check_timeout_seconds`. */
  timeoutSeconds?: number;
  /** Unmasked and unbounded: for reading a report, never for showing. */
  onStdout?: (text: string) => void;
  /** The line that the result and live output name, where the one that runs is our rewording. */
  shownAs?: string;
}

/** The machine's variables without its secrets, and the secrets that `pass_env` hands over. */
export function variablesFor({
  config,
  env,
}: WorkspaceContext): Record<'plain' | 'passed', Environment> {
  const providerKeys = config.providers.flatMap((provider) => provider.key_env ?? []);
  const ours = config.pass_env.find((name) => providerKeys.includes(name));
  if (ours) {
    throw new FixpointError(
      'bad_input',
      `pass_env names ${ours}, which is a model's key. Take it off the list.`,
    );
  }
  // Poetry would leave an environment in the user's cache for each throwaway worktree.
  const plain = { POETRY_VIRTUALENVS_IN_PROJECT: 'true', ...commandEnvironment(env, providerKeys) };
  const set = config.pass_env.filter((name) => env[name] !== undefined);
  return { plain, passed: Object.fromEntries(set.map((name) => [name, env[name]])) };
}

const LONGEST_LINE = 64_000;
const MOST_LIVE_CHARACTERS = 1_000_000;

/** Masks whole lines before anything is cut or shown, so that no part of a secret slips by. */
export class MaskedOutput {
  private pending = '';
  private readonly kept = new BoundedOutput(OUTPUT_LIMIT);
  private showing = Promise.resolve();
  private liveRoom = MOST_LIVE_CHARACTERS;

  constructor(
    private readonly context: WorkspaceContext,
    private readonly show?: (text: string) => void,
  ) {}

  append(text: string): void {
    this.pending += text;
    const end = this.pending.lastIndexOf('\n') + 1;
    this.pass(this.pending.length - end > LONGEST_LINE ? this.pending.length : end);
  }

  async finish(): Promise<string> {
    this.pass(this.pending.length);
    await this.showing;
    return maskSecrets(this.kept.toString());
  }

  private pass(length: number): void {
    if (length === 0) return;
    const { context, show } = this;
    const text = redactKeys(this.pending.slice(0, length), context.env, context.config.pass_env);
    this.pending = this.pending.slice(length);
    this.kept.append(text);
    if (!show || this.liveRoom <= 0) return;
    this.liveRoom -= text.length;
    const ending = this.liveRoom <= 0 ? '\nFurther output is not shown live.\n' : '';
    this.showing = this.showing.then(async () => show((await maskSecrets(text)) + ending));
  }
}

/** Such as "`npm test` exited with status 1". */
export function describeExit({
  line,
  exitCode,
  timedOut,
  exceeded,
  flooded,
}: CommandResult): string {
  if (timedOut) return `\`${line}\` ran past check_timeout_seconds`;
  if (exceeded === 'megabytes') return `\`${line}\` used more than sandbox.memory_mb`;
  if (exceeded === 'processes') return `\`${line}\` started more than sandbox.max_processes`;
  if (flooded) return `\`${line}\` was stopped for printing without end`;
  if (exitCode === null) return `\`${line}\` was ended by a signal`;
  return `\`${line}\` exited with status ${exitCode}`;
}
