import { randomBytes, randomUUID } from 'node:crypto';
import { OPEN_DOOR, type Door } from '@/server/api/access/door';
import { publicUrlFor } from '@/server/api/access/public-url';
import { createHandler } from '@/server/api/http-handler';
import { listen } from '@/server/api/listen';
import { startPages } from '@/server/api/pages';
import { EXIT } from '@/server/cli/exit-status';
import { print } from '@/server/cli/output';
import { reachData } from '@/server/cli/session/reach-data';
import { runUntilStopped } from '@/server/cli/run-until-stopped';
import { FixpointError } from '@/server/domain/errors';
import { dataFolder } from '@/server/platform/environment';
import {
  findServer,
  publishServerAddress,
  type ServerAddress,
} from '@/server/platform/server-address';
import { startHousekeeping } from '@/server/runner/housekeeping';
import type { App } from '@/server/services/app';

export interface ServeOptions {
  host: string;
  port: number;
  slots: number;
  publicUrl?: string;
  dev?: boolean;
}

function alreadyServing(url: string): FixpointError {
  return new FixpointError(
    'conflict',
    `Fixpoint already serves this data folder at ${url}, so that port and folder are in use. ` +
      'Open that, or set FIXPOINT_HOME to another folder.',
  );
}

async function doorFor(app: App, signIn: ServerAddress['signIn']): Promise<Door> {
  if (!signIn) return OPEN_DOOR;
  const { signInDoor } = await import('@/server/api/access/sign-in-door');
  return signInDoor(app, signIn);
}

export async function serve(options: ServeOptions): Promise<number> {
  const { host, port, slots, dev = false } = options;
  const publicUrl = publicUrlFor(host, options.publicUrl);
  const signIn = publicUrl
    ? { publicUrl, localSecret: randomBytes(32).toString('hex') }
    : undefined;
  const env = { ...process.env };
  const running = await findServer(dataFolder(env));
  if (running) throw alreadyServing(running);
  // A shared server takes its port only once it is known to have an admin.
  let listener = signIn ? null : await listen(host, port, null);

  const reached = await reachData(env, { echoLog: true });
  if ('url' in reached) throw alreadyServing(reached.url);
  const { app } = reached;
  try {
    const door = await doorFor(app, signIn);
    listener ??= await listen(host, port, publicUrl);
    const { url } = listener;
    const instance = randomUUID();
    const handler = createHandler(app, { instance, door, pages: await startPages({ dev }) });
    listener.serve(handler, (err) => app.log.error({ err }, 'request failed'));
    const withdraw = publishServerAddress(app.home, { url, instance, signIn });
    startHousekeeping(app);
    const note = publicUrl ? ` with sign-in, for ${publicUrl}` : '';
    await runUntilStopped(app, { slots, role: 'server' }, () =>
      print(`Fixpoint is ready at ${url}${note}`),
    );
    withdraw();
  } finally {
    listener?.close();
    await app.close();
  }
  return EXIT.complete;
}
