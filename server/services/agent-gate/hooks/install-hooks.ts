import { chmod, readFile, realpath, rm, rmdir, stat } from 'node:fs/promises';
import { dirname, join, sep } from 'node:path';
import { FixpointError } from '@/server/domain/errors';
import { AGENT_CLIS, CLI_NAMES, type CliName } from '@/server/domain/settings/agent-clis';
import { addCommitHook, removeCommitHook } from '@/server/formats/claude-code/commit-hook';
import {
  addGateHooks,
  HOOK_SETTINGS,
  removeGateHooks,
  type HookSettings,
} from '@/server/formats/claude-code/hook-settings';
import { decodeText } from '@/server/formats/decode-text';
import {
  hooksFolder,
  locateRepository,
  type RepositoryLocation,
} from '@/server/git/checkouts/locate-repository';
import { writeIfChanged } from '@/server/platform/write-files';

export interface Installation {
  path: string;
  /** The shell command that runs `fixpoint hook`. */
  command: string;
  /** Claude Code unless given. An undo then takes in all of them. */
  agents?: CliName[];
  /** Use the settings file that is not committed. */
  local: boolean;
  undo: boolean;
}

async function readIfThere(path: string): Promise<Buffer> {
  try {
    return await readFile(path);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ENOENT') return Buffer.alloc(0);
    throw error;
  }
}

/** Keeps a symlink and the file's permissions. An empty text removes the file. */
async function rewrite(path: string, text: string, newMode: number): Promise<void> {
  if (text === '') return rm(path, { force: true });
  const target = await realpath(path).catch(() => path);
  const mode = (await stat(target).catch(() => null))?.mode ?? newMode;
  await writeIfChanged(target, text);
  await chmod(target, mode);
}

async function editSettings(
  agent: HookSettings,
  file: string,
  { command, undo }: Installation,
): Promise<string[]> {
  const bytes = await readIfThere(file);
  const decoded = decodeText(bytes);
  const before = bytes.includes('\r\n') ? decoded.replaceAll('\n', '\r\n') : decoded;
  const settings = { agent, file, text: before };
  const after = undo ? removeGateHooks(settings) : addGateHooks(settings, command);
  if (after === before) return undo ? [] : [`${file} already has the hooks.`];
  await rewrite(file, after, 0o644);
  // This fails, as it should, if the folder holds anything else.
  if (after === '') await rmdir(dirname(file)).catch(() => {});
  return [undo ? `Removed the hooks from ${file}.` : `Added the hooks to ${file}.`];
}

async function editCommitHook(repo: RepositoryLocation, order: Installation): Promise<string[]> {
  const file = join(await hooksFolder(repo), 'post-commit');
  const before = (await readIfThere(file)).toString();
  const isOwn = [repo.gitDir, repo.checkout].some((folder) => file.startsWith(folder + sep));
  const after = order.undo ? removeCommitHook(before) : addCommitHook(before, order.command);
  if (after === before) return order.undo ? [] : [`${file} already has the commit trigger.`];
  if (after === null || !isOwn) {
    const why = isOwn ? 'is no shell script' : 'lies outside the repository';
    const call = `${order.command} --commit HEAD`;
    return [`${file} ${why}, and was left alone. The commit trigger needs it to start: ${call}`];
  }
  await rewrite(file, after, 0o755);
  return [
    `${order.undo ? 'Removed the commit trigger from' : 'Added the commit trigger to'} ${file}.`,
  ];
}

function filesOf(name: CliName, { local, undo }: Installation): string[] {
  const [shared, own] = HOOK_SETTINGS[name].files;
  if (undo) return own ? [shared, own] : [shared];
  if (!local) return [shared];
  if (own) return [own];
  const { title } = AGENT_CLIS[name];
  throw new FixpointError('bad_input', `${title} has no uncommitted settings. Leave --local out.`);
}

/** Until then they run no hook of a project's, and the gate sees nothing. */
const TO_TRUST: Partial<Record<CliName, string>> = {
  codex: 'Codex runs them once you have trusted the project, and the hooks with /hooks.',
  'gemini-cli': 'Gemini CLI runs them once you have trusted the folder.',
};

/** Adds the gate's hooks to a repository, or takes them out. Returns what was done, in words. */
export async function installHooks(order: Installation): Promise<string[]> {
  const repo = await locateRepository(order.path);
  const names = order.agents ?? (order.undo ? CLI_NAMES : ['claude-code' as const]);
  const targets = names.flatMap((name) => filesOf(name, order).map((file) => ({ name, file })));
  const done: string[] = [];
  for (const { name, file } of targets) {
    const agent = HOOK_SETTINGS[name];
    done.push(...(await editSettings(agent, join(repo.checkout, agent.folder, file), order)));
    if (!order.undo && TO_TRUST[name]) done.push(TO_TRUST[name]);
  }
  // The commit trigger belongs to no one agent.
  if (!(order.undo && order.agents)) done.push(...(await editCommitHook(repo, order)));
  return done.length > 0 ? done : [`${repo.checkout} has no hooks of Fixpoint's.`];
}
