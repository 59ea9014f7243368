import { setTimeout as sleep } from 'node:timers/promises';
import { STATE_LABELS, APPLY_TRIGGER } from '@/server/domain/runs/state-machine';
import type { RunReport } from '@/server/services/runs/json-report';
import { tell } from './output';
import { readReport, type Session } from './session/session';

// The report that follows gives the reason for these in full.
const EXPLAINED_LATER = ['failed', 'escalated'];

const GATHER_MS = 250;

type RunCursor = { id: string; lastEvent: number };
type MessageListener = (message: object) => void;

async function narrate(
  session: Session,
  { id: runId, lastEvent }: RunCursor,
  { until, pause }: { until: AbortSignal; pause: () => Promise<unknown> },
  onMessage?: MessageListener,
): Promise<void> {
  let cursor = lastEvent;
  while (!until.aborted) {
    await pause();
    const { events, busy } = await session.api.runs.poll.query({ runId, after: cursor });
    for (const { number, kind, actor, text, toState, message } of events) {
      cursor = number;
      if (message) onMessage?.(message);
      if (kind === 'activity') tell(`  ${actor}: ${text}`);
      if (!toState) continue;
      tell(STATE_LABELS[toState] + (EXPLAINED_LATER.includes(toState) ? '' : `: ${text}`));
    }
    if (!busy) return;
  }
}

/** Waits until the run needs a person or ends, with progress on standard error. */
export async function waitForRun(
  session: Session,
  run: RunCursor,
  onMessage?: MessageListener,
): Promise<void> {
  const stopped = new AbortController();
  const working = session.work(run.id).catch((error: unknown) => {
    stopped.abort();
    throw error;
  });
  // Where this process does the work, each poll takes the database from it.
  const pause = (): Promise<unknown> => Promise.race([working, sleep(GATHER_MS)]);
  // Both must settle before the session closes the database under them.
  const ends = await Promise.allSettled([
    working,
    narrate(session, run, { until: stopped.signal, pause }, onMessage),
  ]);
  for (const end of ends) if (end.status === 'rejected') throw end.reason;
}

/**
 * As `waitForRun`, and then for the review that Apply starts when it finds work that the run never
 * saw. Returns the report of that later run, unless both completed.
 */
export async function waitForVerdict(
  session: Session,
  run: RunCursor,
  onMessage?: MessageListener,
): Promise<RunReport> {
  await waitForRun(session, run, onMessage);
  const report = await readReport(session, run.id);
  const { superseded_by: nextId, fix_commit, state } = report.run;
  if (!nextId || !fix_commit) return report;
  const { run: next } = await readReport(session, nextId);
  if (next.trigger !== APPLY_TRIGGER) return report;
  tell(`Run ${next.id}: ${next.branch} has work that was not reviewed`);
  const last = await waitForVerdict(session, { id: next.id, lastEvent: 0 }, onMessage);
  return last.run.state === 'complete' && state === 'complete' ? readReport(session, run.id) : last;
}
