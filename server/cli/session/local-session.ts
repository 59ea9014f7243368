import { createTRPCClient, httpLink } from '@trpc/client';
import { fetchRequestHandler } from '@trpc/server/adapters/fetch';
import { localContext } from '@/server/api/local-context';
import { appRouter, type AppRouter } from '@/server/api/router';
import { FixpointError } from '@/server/domain/errors';
import { CLOSING_LOST_WATCHES, doChore } from '@/server/runner/housekeeping';
import { workOnRun } from '@/server/runner/work-on-run';
import type { App } from '@/server/services/app';
import { sendDeliveries, sendToPull } from '@/server/services/deliveries/send-deliveries';
import { interruption } from '@/server/cli/interruption';
import { tell } from '@/server/cli/output';
import type { Session } from './session';

const CLOSING_MS = 6000;

/** A decision may announce another run, and a command that was killed leaves its message behind. */
async function sendLeftovers(app: App): Promise<void> {
  await sendDeliveries(app, { kind: 'webhook' }, AbortSignal.timeout(CLOSING_MS)).catch(
    (err: unknown) => app.log.warn({ err }, 'the outbox is out of reach'),
  );
}

/** Calls the router in this process, through the same encoding that a server would use. */
export function localSession(app: App): Session {
  const link = httpLink({
    url: 'http://localhost/api/trpc',
    fetch: (input, init) =>
      fetchRequestHandler({
        endpoint: '/api/trpc',
        req: new Request(input, init as RequestInit),
        router: appRouter,
        createContext: () => localContext(app),
      }),
  });
  return {
    api: createTRPCClient<AppRouter>({ links: [link] }),
    url: null,
    sharesFiles: true,
    async work(runId, until) {
      const stop = interruption();
      const signal = until ? AbortSignal.any([stop, until]) : stop;
      await workOnRun(app, runId, signal);
      for (const { label, problem } of await sendDeliveries(app, { runId }, signal)) {
        if (problem) tell(`Not sent yet: ${label}. ${problem}`);
      }
      if (!stop.aborted) return;
      throw new FixpointError('unavailable', `Interrupted. Go on with "fixpoint retry ${runId}".`);
    },
    send: (topicId) => sendToPull(app, topicId, interruption()),
    close: () => sendLeftovers(app).then(() => app.close()),
  };
}

/** With no server to look after dead watchers' runs, each command does. */
export async function openLocalSession(app: App): Promise<Session> {
  await doChore(app, CLOSING_LOST_WATCHES);
  return localSession(app);
}
