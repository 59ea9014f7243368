import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync } from 'node:fs';
import { createServer, type RequestListener } from 'node:http';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { dirname } from 'node:path';
import { onTestFinished } from 'vitest';
import { DEFAULT_CONFIG, type Config } from '@/server/domain/settings/config';
import { maskSecrets } from '@/server/formats/secrets';
import type { WorkspaceContext } from '@/server/workspace/context';
import { withWorkspace } from '@/server/workspace/workspace';
import { stopLauncher } from './launcher';
import { tempFolder } from './temp-folder';

export function sandboxOn(settings: Partial<Config['sandbox']> = {}) {
  return { ...DEFAULT_CONFIG.sandbox, enabled: true, ...settings };
}

export function headOf({ repo }: WorkspaceContext) {
  return execFileSync('git', ['rev-parse', 'HEAD'], { cwd: repo, encoding: 'utf8' }).trim();
}

/** Sets up the repository's HEAD, and runs one line there as a check. */
export function setUpAndRun(context: WorkspaceContext, line: string, isShared = false) {
  return withWorkspace(context, { commit: headOf(context), isShared }, async ({ setup, run }) => ({
    setup,
    ...(await run(line)),
  }));
}

/** An HTTP server on loopback for the length of a test, which notes what it is asked for. */
export async function serve(answer: RequestListener = (_, response) => response.end('reached')) {
  const asked: string[] = [];
  const server = createServer((request, response) => {
    asked.push(request.url ?? '');
    answer(request, response);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  const { port } = server.address() as AddressInfo;
  return { port, url: `http://127.0.0.1:${port}`, asked };
}

const NOBODY = 65_534;

/** For the rest of a test file, which has a process of its own. There is no way back. */
export async function becomeOrdinaryUser() {
  await stopLauncher();
  // What is loaded on first use may lie where only root can read.
  await Promise.all([import('proxy-chain'), maskSecrets('')]);
  execFileSync('chown', ['-R', `${NOBODY}:${NOBODY}`, dirname(tempFolder())]);
  if (tmpdir().includes('fixpoint')) chmodSync(tmpdir(), 0o711);
  process.env.HOME = '/nonexistent';
  process.env.PATH = `${dirname(process.execPath)}:/usr/local/bin:/usr/bin:/bin`;
  process.chdir('/');
  process.setgroups?.([]);
  process.setgid?.(NOBODY);
  process.setuid?.(NOBODY);
}
