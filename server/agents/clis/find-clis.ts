import which from 'which';
import { FixpointError } from '@/server/domain/errors';
import { AGENT_CLIS, type CliName } from '@/server/domain/settings/agent-clis';
import type { Environment } from '@/server/platform/environment';
import type { AgentCli } from './agent-cli';
import { claudeCode } from './claude-code';
import { codex } from './codex';
import { geminiCli } from './gemini-cli';

export const CLIS: Record<CliName, AgentCli> = {
  'claude-code': claudeCode,
  codex,
  'gemini-cli': geminiCli,
};

function isInstalled(name: CliName, env: Environment): boolean {
  return which.sync(AGENT_CLIS[name].program, { path: env.PATH ?? '', nothrow: true }) !== null;
}

export function requireCli(name: CliName, env: Environment): void {
  if (isInstalled(name, env)) return;
  const { title, program } = AGENT_CLIS[name];
  throw new FixpointError(
    'bad_input',
    `The model ${name} needs ${title}, and "${program}" is not on Fixpoint's PATH. ` +
      `Install it, or take ${name} out of models.`,
  );
}

export function signedOut(name: CliName, detail?: string): FixpointError {
  const { title, signIn } = AGENT_CLIS[name];
  const said = detail ? ` (${detail})` : '';
  const remedy = `Sign in with "${signIn}" as the user who runs Fixpoint, then retry.`;
  return new FixpointError('unavailable', `${title} is not signed in${said}. ${remedy}`);
}

/** Throws why a CLI could not work, as far as that shows without spending. */
export async function requireSignIn(name: CliName, env: Environment): Promise<void> {
  requireCli(name, env);
  if (!(await CLIS[name].isSignedIn(env))) throw signedOut(name);
}
