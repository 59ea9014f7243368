import type { AgentRef, Trigger, WorkStart } from '@/server/domain/agent-gate';
import type { ConfigLayer } from '@/server/domain/settings/config';
import { maskSecrets } from '@/server/formats/secrets';
import { snapshotCheckout } from '@/server/git/ranges/agent-checkout';
import { guessStart, tipBefore } from '@/server/git/ranges/work-start';
import { redactKeys } from '@/server/platform/environment';
import type { App } from '@/server/services/app';
import { keepCommits } from '@/server/services/runs/keep-commits';
import { underRunLock } from '@/server/services/runs/under-run-lock';
import { findSession, updateSession } from '@/server/store/agent-gate/agent-sessions';
import type { Store } from '@/server/store/database/database';
import { appendEvents, type NewEvent } from '@/server/store/runs/events';
import { moveRun, type Move } from '@/server/store/runs/move-run';
import { getRun, type Run } from '@/server/store/runs/runs';
import {
  findWork,
  GATE,
  takeUpWork,
  type GatedWork,
} from '@/server/services/agent-gate/agent-work';
import { handIn, type Ending } from '@/server/services/agent-gate/hand-in';
import { safeWords } from '@/server/services/agent-gate/hooks/note-said';
import { insertWorkingRun } from '@/server/services/agent-gate/open-run';

interface Watch extends AgentRef {
  /** When the watcher started, in milliseconds since 1970. */
  beganAt: number;
  /** Known if the watcher started the agent itself. */
  start?: WorkStart;
  config?: ConfigLayer;
  intent?: string;
}

export interface WatchEnd extends Watch {
  runId: string;
  triggers: Trigger[];
  /** Whether the stream showed an edit. */
  edited: boolean;
  failure: string | null;
}

async function takeUp(app: App, watch: Watch): Promise<GatedWork | null> {
  const start = async (checkout: string): Promise<WorkStart> =>
    watch.start ?? guessStart(checkout, watch.beganAt);
  return takeUpWork(app, { ...watch, known: await findWork(app, watch), start });
}

/** Shows an agent as working. Null where the settings switch the gate off. */
export async function beginWatch(app: App, watch: Watch): Promise<Run | null> {
  const work = await takeUp(app, watch);
  if (!work) return null;
  const intent = watch.intent ? await safeWords(app, watch.intent) : work.session.intent;
  const now = await snapshotCheckout(work.session.checkout);
  const working = await app.db.transaction(async (tx) => {
    const fields = { intent, commandLineConfig: watch.config ?? {} };
    const session = await updateSession(tx, work.session, fields);
    const run = await insertWorkingRun(tx, { ...work, session }, now);
    await updateSession(tx, session, { watchRunId: run.id });
    return run;
  });
  await keepCommits(app, working);
  return working;
}

export async function recordActivity(
  app: App,
  { runId, lines }: { runId: string; lines: { actor: string; text: string }[] },
): Promise<void> {
  const events: NewEvent[] = [];
  for (const { actor, text } of lines) {
    events.push({ kind: 'activity', actor, text: await maskSecrets(redactKeys(text, app.env)) });
  }
  await getRun(app.db, runId);
  await app.db.transaction((tx) => appendEvents(tx, runId, events));
}

async function endingOf(app: App, work: GatedWork, end: WatchEnd): Promise<Ending> {
  const { triggers } = work.settings.config;
  const trigger = end.triggers.find((given) => triggers.includes(given));
  if (trigger) return { kind: 'triggered', trigger };
  const reason = end.failure
    ? `the agent failed (${await safeWords(app, end.failure)}).`
    : `the agent ended without a trigger (configured: ${triggers.join(', ') || 'none'}).`;
  const mayBeIdle = !end.edited && !end.start;
  const untouched = mayBeIdle ? await tipBefore(work.session.checkout, end.beganAt) : null;
  return { kind: 'abandoned', reason, untouched };
}

/** Leaves the session's end to its hooks again. False if another watcher has the session by now. */
export async function releaseSession(store: Store, watched: Run): Promise<boolean> {
  const { sessionId, checkout } = watched;
  const session = sessionId === null ? null : await findSession(store, sessionId, checkout);
  if (session?.watchRunId !== watched.id) return false;
  await updateSession(store, session, { watchRunId: null });
  return true;
}

/** Ends a working run that no review took over. */
function closeWorkingRun(app: App, runId: string, move: Omit<Move, 'actor'>): Promise<Run> {
  return underRunLock(app, { runId }, async (tx, run) => {
    if (run.state === 'working') await moveRun(tx, run, { ...move, actor: GATE });
  });
}

/** Hands in what the watched agent left, and returns the run that speaks for it. */
export async function finishWatch(app: App, end: WatchEnd): Promise<Run> {
  const work = await takeUp(app, end);
  const watched = await getRun(app.db, end.runId);
  if (!work || watched.state === 'cancelled') {
    await releaseSession(app.db, watched);
    return closeWorkingRun(app, end.runId, { transition: 'cancel', reason: 'enabled is false' });
  }
  const { session, run } = await handIn(app, work, await endingOf(app, work, end));
  await updateSession(app.db, session, { watchRunId: null });
  if (run) {
    // The hooks may have had this very code reviewed already.
    const reason = `nothing was changed since run ${run.id}`;
    const fields = { supersededById: run.id };
    await closeWorkingRun(app, end.runId, { transition: 'supersede', reason, fields });
    return run;
  }
  if (watched.state !== 'working') return getRun(app.db, session.runId ?? end.runId);
  if (!end.failure) return closeWorkingRun(app, end.runId, { transition: 'no_change' });
  const reason = `the agent failed, and changed nothing (${await safeWords(app, end.failure)})`;
  return closeWorkingRun(app, end.runId, { transition: 'cancel', reason });
}
