import {
  FINISHED_STATES,
  UNFINISHED_STATES,
  WAITING_STATES,
} from '@/server/domain/runs/state-machine';
import type { App } from '@/server/services/app';
import {
  countRuns,
  latestRunIds,
  summariseRuns,
  type RunSummary,
} from '@/server/store/runs/run-summaries';

const RECENT_RUNS = 5;
const RECENT_STATES = FINISHED_STATES.filter((state) => state !== 'superseded');

export interface Inbox {
  /** Runs that need a person, the nearest deadline first. */
  waiting: RunSummary[];
  inProgress: RunSummary[];
  recent: RunSummary[];
}

function dueTime({ deadline }: RunSummary): number {
  return deadline?.at.getTime() ?? Number.MAX_SAFE_INTEGER;
}

export async function showInbox(app: App): Promise<Inbox> {
  const unfinished = await summariseRuns(app.db, {
    where: { state: { in: UNFINISHED_STATES } },
    orderBy: { createdAt: 'asc' },
  });
  const recent = await summariseRuns(app.db, {
    where: { id: { in: await latestRunIds(app.db, RECENT_STATES, RECENT_RUNS) } },
    orderBy: { stateSince: 'desc' },
  });
  const waiting = unfinished.filter(({ state }) => WAITING_STATES.includes(state));
  return {
    waiting: waiting.toSorted((a, b) => dueTime(a) - dueTime(b)),
    inProgress: unfinished.filter(({ state }) => !WAITING_STATES.includes(state)),
    recent,
  };
}

/** For the badge on every page, which should not cost a whole inbox. */
export function countWaiting(app: App): Promise<number> {
  return countRuns(app.db, WAITING_STATES);
}
