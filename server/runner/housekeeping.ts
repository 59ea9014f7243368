import { setTimeout as sleep } from 'node:timers/promises';
import { closeLostWatches } from '@/server/services/agent-gate/watch/close-lost-watches';
import type { App } from '@/server/services/app';
import { catchUpInsights } from '@/server/services/insights/show-insights';
import { pruneOldData, trimDatabaseLog } from '@/server/services/operate/prune-old-data';
import { pollForges } from '@/server/services/pull-requests/poll-forges';
import { keepAllCommits } from '@/server/services/runs/keep-commits';
import { sweepTryouts } from '@/server/services/tryouts/run-pass';

const MINUTE = 60;
const DAY = 86_400;
const POLL_SECONDS = Math.max(1, Number(process.env.FIXPOINT_POLL_SECONDS) || 30);

interface Chore {
  name: string;
  /** In seconds: the wait after the server starts, and between one time and the next. */
  first: number;
  every: number;
  work(app: App): Promise<unknown>;
}

export const CLOSING_LOST_WATCHES: Chore = {
  name: 'closing lost watches',
  first: 0,
  every: 10,
  work: closeLostWatches,
};

const CHORES: Chore[] = [
  CLOSING_LOST_WATCHES,
  { name: 'polling the forges', first: 0, every: POLL_SECONDS, work: pollForges },
  { name: 'sweeping tryouts', first: 0, every: DAY, work: sweepTryouts },
  // Insights catch up by themselves, but should not have months to catch up on.
  { name: 'summarising', first: MINUTE, every: MINUTE, work: catchUpInsights },
  { name: "keeping runs' commits", first: MINUTE, every: DAY, work: keepAllCommits },
  {
    name: "trimming the database's log",
    first: 5 * MINUTE,
    every: 5 * MINUTE,
    work: trimDatabaseLog,
  },
  { name: 'pruning', first: MINUTE, every: DAY, work: (app) => pruneOldData(app) },
];

/** A failure is logged, and the chore is tried again next time. */
export async function doChore(app: App, chore: Chore): Promise<void> {
  await chore.work(app).catch((err: unknown) => app.log.warn({ err }, `${chore.name} failed`));
}

async function repeat(app: App, chore: Chore): Promise<never> {
  for (let seconds = chore.first; ; seconds = chore.every) {
    await sleep(seconds * 1000, undefined, { ref: false });
    await doChore(app, chore);
  }
}

/** Does a server's regular chores, for as long as the process lives. */
export function startHousekeeping(app: App): void {
  for (const chore of CHORES) void repeat(app, chore);
}
