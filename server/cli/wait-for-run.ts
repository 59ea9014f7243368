import { STATE_LABELS, APPLY_TRIGGER } from '@/server/domain/runs/state-machine';
import { tell } from './output';
import type { Session } from './session';

// The report that follows gives the reason for these in full.
const EXPLAINED_LATER = ['failed', 'escalated'];

type RunCursor = { id: string; lastEvent: number };
type MessageListener = (message: object) => void;

async function narrate(
  session: Session,
  { id: runId, lastEvent }: RunCursor,
  until: AbortSignal,
  onMessage?: MessageListener,
): Promise<void> {
  let cursor = lastEvent;
  while (!until.aborted) {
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
  // Both must settle before the session closes the database under them.
  const ends = await Promise.allSettled([
    working,
    narrate(session, run, stopped.signal, onMessage),
  ]);
  for (const end of ends) if (end.status === 'rejected') throw end.reason;
}

/**
 * As `waitForRun`, and then for the review that Apply starts when it finds work that the run never
 * saw. Returns the id of the run to report: that later one, unless both completed.
 */
export async function waitForVerdict(
  session: Session,
  run: RunCursor,
  onMessage?: MessageListener,
): Promise<string> {
  await waitForRun(session, run, onMessage);
  const { run: ended } = await session.api.runs.report.query({ runId: run.id });
  if (!ended.superseded_by || !ended.fix_commit) return run.id;
  const { run: next } = await session.api.runs.report.query({ runId: ended.superseded_by });
  if (next.trigger !== APPLY_TRIGGER) return run.id;
  tell(`Run ${next.id}: ${next.branch} has work that was not reviewed`);
  const last = await waitForVerdict(session, { id: next.id, lastEvent: 0 }, onMessage);
  const { state } = (await session.api.runs.report.query({ runId: last })).run;
  return state === 'complete' && ended.state === 'complete' ? run.id : last;
}
