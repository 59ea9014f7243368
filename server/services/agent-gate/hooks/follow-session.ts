import type { HookOf } from '@/server/domain/agent-gate';
import { findCheckout, snapshotCheckout } from '@/server/git/ranges/agent-checkout';
import { startNow, tipBefore } from '@/server/git/ranges/work-start';
import type { App } from '@/server/services/app';
import { updateSession, type SessionFields } from '@/server/store/agent-gate/agent-sessions';
import {
  findWork,
  fingerprint,
  takeUpMidway,
  takeUpWork,
  worksOfSession,
  type AgentWork,
} from '@/server/services/agent-gate/agent-work';
import { isBlockText } from './feedback';
import { findCheckouts } from './find-checkouts';
import { handIn } from '@/server/services/agent-gate/hand-in';
import { escalate } from '@/server/services/agent-gate/judge-work';
import { noteSaid } from './note-said';
import { sessionBeganAt, turnBeginning } from './read-transcript';

/** A resumed session keeps its start, and with it whatever it left unreviewed or unfixed. */
export async function startSession(app: App, event: HookOf<'start'>): Promise<void> {
  if (!findCheckout(event.cwd) || (await findWork(app, event))) return;
  const elsewhere = await worksOfSession(app, event.sessionId);
  const work = await takeUpWork(app, { ...event, known: null, start: startNow });
  if (!work) return;
  for (const { session } of elsewhere) await updateSession(app.db, session, { isHome: false });
  await updateSession(app.db, work.session, { resting: true, turn: await turnBeginning(event) });
}

async function startTurnIn(
  app: App,
  event: HookOf<'prompt'>,
  known: AgentWork | null,
): Promise<void> {
  const work = await takeUpWork(app, { ...event, known, start: startNow });
  if (!work) return;
  const { session, run } = work;
  const fields: SessionFields = { resting: !session.isHome && !run, blockedOn: null };
  // A person has spoken since the escalation, so the agent's next change gets its attempts anew.
  if (run?.state === 'escalated') fields.blocks = 0;
  if (!run && session.resting && session.isHome) {
    // What a person edited, pulled or checked out between turns is not the agent's work.
    fields.seen = session.zenReviewed ? null : await fingerprint(app, session.checkout);
    fields.base = (await snapshotCheckout(session.checkout)).head;
  }
  // After an interruption no Stop has looked at the last turn, so this one takes it in.
  if (session.isHome && (session.resting || run || !session.turn))
    fields.turn = await turnBeginning(event);
  await updateSession(app.db, session, fields);
  await noteSaid(app, session, { kind: 'prompt', text: event.text });
}

export async function startTurn(app: App, event: HookOf<'prompt'>): Promise<void> {
  if (isBlockText(event.text)) return;
  const works = await worksOfSession(app, event.sessionId);
  for (const work of works) await startTurnIn(app, event, work);
  const hasHome = works.some(({ session }) => session.isHome);
  const checkout = findCheckout(event.cwd);
  const isNew = checkout && !works.some(({ session }) => session.checkout === checkout);
  if (!hasHome && isNew) await startTurnIn(app, event, null);
}

async function abandon(
  app: App,
  event: HookOf<'end'>,
  { known, beganAt }: { known: AgentWork; beganAt: number | null },
): Promise<void> {
  const work = await takeUpMidway(app, event, known);
  if (!work?.settings.config.triggers.includes('task_complete')) return;
  const { session } = work;
  const isIdle = !work.run && session.resting && (session.intent !== null || !event.prompted);
  // A watcher has seen more of the ending than a hook does, and deals with it.
  if (isIdle || session.watchRunId) return;

  const untouched = beganAt === null ? null : await tipBefore(session.checkout, beganAt);
  const reason = "the agent's session ended before it said that it was done.";
  const { run } = await handIn(app, work, { kind: 'abandoned', reason, untouched, byHook: true });
  if (run) await escalate(app, run, "The agent's session ended with findings that still block.");
}

/** No Stop comes after an API error, the last allowed turn or an interruption. This does. */
export async function endSession(app: App, event: HookOf<'end'>): Promise<void> {
  const seen = await worksOfSession(app, event.sessionId);
  if (seen.length === 0 && !findCheckout(event.cwd)) return;
  const beganAt = seen.length > 0 ? null : ((await sessionBeganAt(event)) ?? Date.now());
  // What changed elsewhere since the last turn ended is not the agent's doing.
  const isBetweenTurns = seen.some(({ session }) => session.isHome && session.resting);
  const works = isBetweenTurns ? seen : await findCheckouts(app, event);
  for (const known of works) await abandon(app, event, { known, beganAt });
}
