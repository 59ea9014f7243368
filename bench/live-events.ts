import { setTimeout as sleep } from 'node:timers/promises';
import type { Page } from '@playwright/test';
import type { App } from '@/server/services/app';
import { tryOpenApp } from '@/server/services/open-app';
import { appendEvents } from '@/server/store/runs/events';
import { faultyRepository } from '@/testing/faulty-repository';
import { tempFolder } from '@/testing/temp-folder';
import { withPage } from './support/browser';
import { percentile, samples, type Figure } from './support/figures';
import { untilResting, type Server } from './support/server';

const EVENTS = 100;
const WARM_UP = 5;
const PAUSE_MS = 100;

/** Gives the time of the first frame after the log next grows. */
async function watchLog(page: Page): Promise<() => Promise<number>> {
  const watcher = await page.getByRole('list', { name: 'Events' }).evaluateHandle((log) => ({
    painted: new Promise<number>((resolve) => {
      new MutationObserver((_changes, observer) => {
        observer.disconnect();
        requestAnimationFrame(() => resolve(Date.now()));
      }).observe(log, { childList: true });
    }),
  }));
  return () => watcher.evaluate(({ painted }) => painted);
}

async function delay(worker: App, runId: string, page: Page): Promise<number> {
  const painted = await watchLog(page);
  await sleep(PAUSE_MS);
  const sent = Date.now();
  await worker.db.transaction((tx) =>
    appendEvents(tx, runId, [{ kind: 'activity', actor: 'bench', text: `Sent at ${sent}` }]),
  );
  return (await painted()) - sent;
}

/** From before another process stores an event, as a worker would, to its frame in Chromium. */
export async function eventToBrowser({ url, api }: Server, database: string): Promise<Figure> {
  const { id: runId } = await api.runs.start.mutate({ source: faultyRepository().path });
  await untilResting(api, runId);
  const env = { FIXPOINT_HOME: tempFolder(), DATABASE_URL: database };
  const worker = await tryOpenApp(env, { echoLog: false });
  if (!worker) throw new Error(`Cannot open ${database}.`);
  const delays = await withPage(`${url}/runs/${runId}?tab=activity`, async (page) => {
    await page.getByRole('list', { name: 'Events' }).getByText('review requested').waitFor();
    return samples(WARM_UP + EVENTS, () => delay(worker, runId, page));
  }).finally(() => worker.close());
  const value = percentile(delays.slice(WARM_UP), 0.95);
  return { what: 'Event to browser, p95', value, unit: 'ms', atMost: 100 };
}
