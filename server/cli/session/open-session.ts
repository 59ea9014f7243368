import { dataFolder, type Environment } from '@/server/platform/environment';
import { startLauncher } from '@/server/platform/launcher/launcher';
import { remoteServer } from '@/server/platform/remote-server';
import { dashboardUrl, localAuthorization } from '@/server/platform/server-address';
import { reachData } from './reach-data';
import type { ServerLine } from './server-client';
import type { Session } from './session';

async function serverSession(
  line: ServerLine,
  place: Pick<Session, 'url' | 'sharesFiles'>,
): Promise<Session> {
  const { serverClient } = await import('./server-client');
  return {
    ...place,
    api: serverClient(line),
    work: async () => {},
    send: async () => {},
    close: async () => {},
  };
}

async function openSession(env: Environment, prepare: () => Promise<unknown>): Promise<Session> {
  const remote = remoteServer(env);
  if (remote) {
    const ifLost = `Cannot reach Fixpoint at ${remote.url}. Check FIXPOINT_URL, and that it runs.`;
    return serverSession({ ...remote, ifLost }, { url: remote.url, sharesFiles: false });
  }
  const local = (): Promise<typeof import('./local-session')> => import('./local-session');
  const reached = await reachData(env, { echoLog: false, meanwhile: () => local().then(prepare) });
  if ('app' in reached) return (await local()).openLocalSession(reached.app);
  const home = dataFolder(env);
  const ifLost = `Lost the server at ${reached.url}. Start it again; unfinished runs will resume.`;
  return serverSession(
    { url: reached.url, headers: localAuthorization(home), ifLost },
    { url: dashboardUrl(home, env), sharesFiles: true },
  );
}

/** `prepare` runs only where this process will do the work, while the database starts. */
export async function withSession<T>(
  work: (session: Session) => Promise<T>,
  { env = process.env, prepare }: { env?: Environment; prepare?: () => Promise<unknown> } = {},
): Promise<T> {
  let stopLauncher: (() => Promise<void>) | undefined;
  try {
    const session = await openSession(env, async () => {
      await prepare?.();
      stopLauncher = startLauncher();
    });
    return await work(session).finally(() => session.close());
  } finally {
    await stopLauncher?.();
  }
}

/** For work on this machine's uncommitted files, which a server elsewhere cannot read. */
export function withSessionHere<T>(work: (session: Session) => Promise<T>): Promise<T> {
  return withSession(work, { env: { ...process.env, FIXPOINT_URL: undefined } });
}
