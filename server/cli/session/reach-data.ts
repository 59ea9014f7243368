import { setTimeout as sleep } from 'node:timers/promises';
import { dataFolder, type Environment } from '@/server/platform/environment';
import { findServer } from '@/server/platform/server-address';
import type { App } from '@/server/services/app';
import { tell } from '@/server/cli/output';

const RETRY_MS = 100;

/** The server that runs on the data folder or, where none does, the database itself. */
export async function reachData(
  env: Environment,
  options: { echoLog: boolean; meanwhile?: () => Promise<unknown> },
): Promise<{ url: string } | { app: App }> {
  const home = dataFolder(env);
  for (let tries = 0; ; tries += 1) {
    const url = await findServer(home);
    if (url) return { url };
    const { tryOpenApp } = await import('@/server/services/open-app');
    const [app] = await Promise.all([
      tryOpenApp(env, options),
      tries === 0 && options.meanwhile?.(),
    ]);
    if (app) return { app };
    if (tries === 0) tell(`Waiting for another fixpoint command to finish with ${home}…`);
    await sleep(RETRY_MS);
  }
}
