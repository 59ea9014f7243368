import { execFile } from 'node:child_process';
import { mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import which from 'which';
import { FixpointError } from '@/server/domain/errors';
import type { Environment } from '@/server/platform/environment';
import { withScratchFolder } from '@/server/workspace/worktree';

/** The program that confines commands on this machine. */
export interface SandboxProgram {
  kind: 'bubblewrap' | 'seatbelt';
  path: string;
  /** The strictest of the flags that it was seen to accept. */
  flags: string[];
}

const NAMESPACES = ['--unshare-all', '--unshare-user', '--cap-drop', 'ALL', '--die-with-parent'];
const ANY_ROOT = ['--ro-bind', '/', '/', '--proc', '/proc', '--dev', '/dev'];
const SEATBELT = '/usr/bin/sandbox-exec';

const INSTALL = 'Install it with "apt install bubblewrap", or your system\'s equivalent.';
const ALLOW =
  'Allow it to make user namespaces: on Ubuntu with an AppArmor profile for bwrap, and in a ' +
  'container with the options that docs/isolation.md lists.';

/** What the program said, if it failed. */
function complaintOf(program: string, args: string[]): Promise<string | null> {
  return new Promise((resolve) => {
    const options = { cwd: '/', env: {} as NodeJS.ProcessEnv, timeout: 30_000 };
    execFile(program, [...args, '/bin/sh', '-c', ':'], options, (error, _, stderr) =>
      resolve(error && (stderr.trim().replace(/\.$/, '') || error.message)),
    );
  });
}

async function tryBubblewrap(path: string): Promise<SandboxProgram | string> {
  let complaint: string | null = null;
  // Older versions, and containers, cannot keep a command from making namespaces of its own.
  for (const flags of [[...NAMESPACES, '--disable-userns'], NAMESPACES]) {
    complaint = await complaintOf(path, [...flags, ...ANY_ROOT]);
    if (complaint === null) return { kind: 'bubblewrap', path, flags };
  }
  return `Bubblewrap cannot start a sandbox here (${complaint}). ${ALLOW}`;
}

async function trySeatbelt(): Promise<SandboxProgram | string> {
  const complaint = await complaintOf(SEATBELT, ['-p', '(version 1) (allow default)']);
  if (complaint === null) return { kind: 'seatbelt', path: SEATBELT, flags: [] };
  return `The system's sandbox cannot start (${complaint}). Run Fixpoint outside any other sandbox.`;
}

// Only what works is remembered, so that following the remedy needs no restart.
const working = new Map<string, SandboxProgram>();

async function findSandbox(env: Environment): Promise<SandboxProgram | string> {
  if (!['linux', 'darwin'].includes(process.platform)) {
    return 'This system has no sandbox that Fixpoint can use. Run Fixpoint on Linux or macOS.';
  }
  const isMac = process.platform === 'darwin';
  const path = isMac ? SEATBELT : await which('bwrap', { path: env.PATH ?? '/', nothrow: true });
  if (!path) return `The sandbox needs bubblewrap, which is not on PATH. ${INSTALL}`;
  const found = working.get(path) ?? (await (isMac ? trySeatbelt() : tryBubblewrap(path)));
  if (typeof found !== 'string') working.set(path, found);
  return found;
}

/** Why commands cannot be confined here, with the remedy. Null where they can. */
export async function sandboxProblem(env: Environment): Promise<string | null> {
  const found = await findSandbox(env);
  return typeof found === 'string' ? found : null;
}

export async function requireSandbox(env: Environment): Promise<SandboxProgram> {
  const found = await findSandbox(env);
  if (typeof found !== 'string') return found;
  const message = `${found} Nothing was run, since sandbox.enabled is on.`;
  throw new FixpointError('bad_input', message);
}

const overlays = new Map<string, boolean>();

/** Whether a folder in `scratch` can be laid over another. It takes bubblewrap 0.11 and Linux 5.11. */
export async function canOverlay(program: SandboxProgram, scratch: string): Promise<boolean> {
  if (program.kind !== 'bubblewrap') return false;
  const answer =
    overlays.get(program.path) ??
    (await withScratchFolder(scratch, 'overlay', async (folder) => {
      const [lower = '', upper = '', work = ''] = ['lower', 'upper', 'work'].map((name) =>
        join(folder, name),
      );
      await Promise.all([lower, upper, work].map((path) => mkdir(path)));
      const mount = ['--overlay-src', lower, '--overlay', upper, work, upper];
      return (await complaintOf(program.path, [...program.flags, ...ANY_ROOT, ...mount])) === null;
    }));
  overlays.set(program.path, answer);
  return answer;
}
