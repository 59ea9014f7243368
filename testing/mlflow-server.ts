import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer, type AddressInfo } from 'node:net';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { vi } from 'vitest';
import { killTree } from '@/server/platform/kill-processes';
import { tempFolder } from './temp-folder';

/** The `mlflow` program, with its `python` beside it. Tests that need it are skipped without. */
const mlflowProgram = process.env.FIXPOINT_TEST_MLFLOW ?? '';

export const TRACED_APP = join(import.meta.dirname, 'mlflow-app.py');

export async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return port;
}

/** A real tracking server on loopback that holds the traces of TRACED_APP, and their exports. */
export async function startMlflow(store: string) {
  const folder = tempFolder();
  const exports = tempFolder();
  const port = await freePort();
  const url = `http://127.0.0.1:${port}`;
  const env = {
    PATH: `${dirname(mlflowProgram)}:${process.env.PATH}`,
    HOME: folder,
    MLFLOW_DISABLE_TELEMETRY: 'true',
    MLFLOW_SERVER_ENABLE_JOB_EXECUTION: 'false',
  } as unknown as NodeJS.ProcessEnv;
  const flags = ['--host', '127.0.0.1', '--port', `${port}`, '--workers', '1'];
  const server = spawn(mlflowProgram, ['server', ...flags, '--backend-store-uri', store], {
    cwd: folder,
    env,
    detached: true,
    stdio: 'ignore',
  });
  const stop = () => server.pid && killTree(server.pid);
  try {
    await vi.waitFor(() => fetch(`${url}/health`), { timeout: 240_000, interval: 500 });
    await promisify(execFile)('python', [TRACED_APP, exports], {
      cwd: folder,
      env: { ...env, MLFLOW_TRACKING_URI: url },
    });
    return { url, exports, stop };
  } catch (error) {
    stop();
    throw error;
  }
}
