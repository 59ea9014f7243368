import { setTimeout as sleep } from 'node:timers/promises';
import { closeLostWatches } from '@/server/services/agent-gate/close-lost-watches';
import type { App } from '@/server/services/app';
import { pruneOldData } from '@/server/services/operate/prune-old-data';
import { refreshSummaries } from '@/server/store/insights/finding-summaries';
import { vacuumEmbedded } from '@/server/store/operate/prune';

const MINUTE = 60;
const DAY = 86_400;

interface Chore {
  name: string;
  /** In seconds: the wait after the server starts, and between one time and the next. */
  first: number;
  every: number;
  work(app: App): Promise<unknown>;
}

const CHORES: Chore[] = [
  { name: 'closing lost watches', first: 0, every: 10, work: closeLostWatches },
  // Insights catch up by themselves, but should not have months to catch up on.
  { name: 'summarising', first: MINUTE, every: MINUTE, work: ({ db }) => refreshSummaries(db) },
  { name: 'pruning', first: MINUTE, every: DAY, work: (app) => pruneOldData(app) },
  { name: 'vacuuming', first: 5 * MINUTE, every: DAY, work: ({ db }) => vacuumEmbedded(db) },
];

async function repeat(app: App, chore: Chore): Promise<never> {
  for (let seconds = chore.first; ; seconds = chore.every) {
    await sleep(seconds * 1000, undefined, { ref: false });
    await chore.work(app).catch((err: unknown) => app.log.warn({ err }, `${chore.name} failed`));
  }
}

/** Does a server's regular chores, for as long as the process lives. */
export function startHousekeeping(app: App): void {
  for (const chore of CHORES) void repeat(app, chore);
}
