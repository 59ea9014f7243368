import { PRIORITIES, type Priority } from '@/server/domain/findings/priority';
import {
  INBOX_GROUPS,
  INBOX_PAGE_SIZE,
  type InboxGroup,
  type InboxPages,
} from '@/server/domain/runs/inbox-groups';
import {
  FINISHED_STATES,
  UNFINISHED_STATES,
  WAITING_STATES,
  type RunState,
} from '@/server/domain/runs/state-machine';
import type { App } from '@/server/services/app';
import {
  countRuns,
  latestRunIds,
  summariseRuns,
  type RunSummary,
} from '@/server/store/runs/run-summaries';
import { weighRunsIn, type WeighedRun } from '@/server/store/runs/weigh-runs';

const RECENT_RUNS = 5;
const RECENT_STATES = FINISHED_STATES.filter((state) => state !== 'superseded');

export interface Inbox {
  /** Runs that need a person, the nearest deadline first. */
  waiting: RunSummary[];
  inProgress: RunSummary[];
  recent: RunSummary[];
  /** These two cover the runs of every page. */
  groups: { name: InboxGroup; total: number; page: number }[];
  /** `dueTimes` has each run's deadline in milliseconds, so that a page sees it pass. */
  slas: { priority: Priority; openTasks: number; dueTimes: number[] }[];
}

function isWaiting({ state }: { state: RunState }): boolean {
  return WAITING_STATES.includes(state);
}

function dueTime({ deadline }: WeighedRun): number {
  return deadline?.at.getTime() ?? Number.MAX_SAFE_INTEGER;
}

function slasOf(runs: WeighedRun[]): Inbox['slas'] {
  return PRIORITIES.map((priority) => ({
    priority,
    openTasks: runs.reduce((sum, run) => sum + run.openTasks[priority], 0),
    dueTimes: runs.filter(({ deadline }) => deadline?.priority === priority).map(dueTime),
  }));
}

/** Without `pages`, every unfinished run. A page past a group's end gives its last. */
export async function showInbox({ db }: App, pages?: InboxPages): Promise<Inbox> {
  const unfinished = await weighRunsIn(db, UNFINISHED_STATES);
  const waiting = unfinished.filter(isWaiting).toSorted((a, b) => dueTime(a) - dueTime(b));
  const inProgress = unfinished.filter((run) => !isWaiting(run));
  const groups = INBOX_GROUPS.map((name) => {
    const all = name === 'in_progress' ? inProgress : waiting.filter(({ state }) => state === name);
    const page = Math.min(pages?.[name] ?? 1, Math.ceil(all.length / INBOX_PAGE_SIZE) || 1);
    const runs = pages ? all.slice((page - 1) * INBOX_PAGE_SIZE, page * INBOX_PAGE_SIZE) : all;
    return { name, total: all.length, page, runs };
  });

  const onPage = new Set(groups.flatMap(({ runs }) => runs));
  const ids = [...waiting, ...inProgress].filter((run) => onPage.has(run)).map(({ id }) => id);
  const recentIds = await latestRunIds(db, RECENT_STATES, RECENT_RUNS);
  // A run may have changed state since it was weighed.
  const shown = await summariseRuns(db, [...new Set([...ids, ...recentIds])]);
  return {
    waiting: shown.filter(isWaiting),
    inProgress: shown.filter((run) => UNFINISHED_STATES.includes(run.state) && !isWaiting(run)),
    recent: shown.filter(({ state }) => FINISHED_STATES.includes(state)),
    groups: groups.map(({ name, total, page }) => ({ name, total, page })),
    slas: slasOf(unfinished),
  };
}

/** For the badge on every page, which should not cost a whole inbox. */
export function countWaiting(app: App): Promise<number> {
  return countRuns(app.db, WAITING_STATES);
}
