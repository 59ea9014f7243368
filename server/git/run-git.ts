import { existsSync } from 'node:fs';
import { FixpointError } from '@/server/domain/errors';
import { withoutGitLocation, type Environment } from '@/server/platform/environment';
import { runProgram } from '@/server/platform/launcher/launcher';
import type { ProgramResult } from '@/server/platform/launcher/spawn-program';
import { decodeLines } from './files/decode-source';

export interface GitOptions {
  input?: string | Uint8Array;
  env?: Environment;
  /** Each as `name=value`. */
  settings?: string[];
  signal?: AbortSignal;
}

// The user's settings must not run programs for us or change the output that we parse.
const SETTINGS = [
  'core.hooksPath=/dev/null',
  'core.fsmonitor=false',
  'core.quotePath=false',
  'color.ui=false',
  'diff.suppressBlankEmpty=false',
  'log.showSignature=false',
  'commit.gpgSign=false',
  'gc.auto=0',
  'maintenance.auto=false',
  'i18n.commitEncoding=UTF-8',
];

const FIXED_ENV = {
  GIT_OPTIONAL_LOCKS: '0',
  GIT_TERMINAL_PROMPT: '0',
  GIT_LITERAL_PATHSPECS: '0',
  GIT_ICASE_PATHSPECS: '0',
  LC_ALL: 'C',
};

/** The arguments and environment with which git is always started. */
export function gitInvocation(
  args: string[],
  options: GitOptions,
): { args: string[]; env: Environment } {
  const settings = [...SETTINGS, ...(options.settings ?? [])];
  return {
    args: [...settings.flatMap((setting) => ['-c', setting]), ...args],
    env: { ...withoutGitLocation(process.env), ...FIXED_ENV, ...options.env },
  };
}

function cannotStart(cwd: string, cause: Error): Error {
  if (cause.name === 'AbortError') return cause;
  const message = existsSync(cwd)
    ? `Could not start git in ${cwd} (${cause.message}). Check that git is installed and on PATH.`
    : `The folder ${cwd} does not exist. If the repository has moved, relink it: on its page, or with "fixpoint repo move".`;
  return new FixpointError('bad_input', message, { cause });
}

/** Runs git and reports its exit status, for commands whose failure is an answer. */
export function tryGit(
  cwd: string,
  args: string[],
  options: GitOptions = {},
): Promise<ProgramResult> {
  const invocation = { program: 'git', cwd, input: options.input, ...gitInvocation(args, options) };
  return runProgram(invocation, options.signal).catch((error: Error) => {
    throw cannotStart(cwd, error);
  });
}

export async function gitBytes(cwd: string, args: string[], options?: GitOptions): Promise<Buffer> {
  const { exitCode, stdout, stderr } = await tryGit(cwd, args, options);
  if (exitCode !== 0) {
    throw new FixpointError('unavailable', `git ${args[0]} failed in ${cwd}: ${stderr}`);
  }
  return stdout;
}

function asText(output: Buffer): string {
  return decodeLines(output).replace(/\n$/, '');
}

/** The output, less its last line end. */
export async function git(cwd: string, args: string[], options?: GitOptions): Promise<string> {
  return asText(await gitBytes(cwd, args, options));
}

/** The output, or null when git answers no. */
export async function askGit(cwd: string, args: string[]): Promise<string | null> {
  const { exitCode, stdout } = await tryGit(cwd, args);
  return exitCode === 0 ? asText(stdout) : null;
}

/** The id of the tree with nothing in it, which depends on the repository's hash function. */
export function emptyTree(repo: string): Promise<string> {
  return git(repo, ['hash-object', '-t', 'tree', '--stdin']);
}
