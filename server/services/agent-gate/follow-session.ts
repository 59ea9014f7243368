import type { HookOf } from '@/server/domain/agent-gate';
import { maskSecrets } from '@/server/formats/secrets';
import { findCheckout, snapshotCheckout } from '@/server/git/ranges/agent-checkout';
import { startNow, tipBefore } from '@/server/git/ranges/work-start';
import { redactKeys } from '@/server/platform/environment';
import type { App } from '@/server/services/app';
import { updateSession, type SessionFields } from '@/server/store/agent-gate/agent-sessions';
import { findWork, fingerprint, sessionBeganAt, takeUpMidway, takeUpWork } from './agent-work';
import { handIn } from './hand-in';
import { escalate } from './judge-work';

const LONGEST_INTENT = 20_000;

export async function intentOf(app: App, prompt: string): Promise<string> {
  return (await maskSecrets(redactKeys(prompt, app.env))).slice(0, LONGEST_INTENT);
}

/** A resumed session keeps its start, and with it whatever it left unreviewed or unfixed. */
export async function startSession(app: App, event: HookOf<'start'>): Promise<void> {
  const checkout = findCheckout(event.cwd);
  if (!checkout || (await findWork(app, event))) return;
  const work = await takeUpWork(app, { ...event, known: null, start: startNow });
  if (work) await updateSession(app.db, work.session, { resting: true });
}

export async function startTurn(app: App, event: HookOf<'prompt'>): Promise<void> {
  if (!findCheckout(event.cwd)) return;
  const known = await findWork(app, event);
  const work = await takeUpWork(app, { ...event, known, start: startNow });
  if (!work) return;
  const { session, run } = work;
  const fields: SessionFields = { resting: false };
  // Open work keeps its intent, or none of its review could be reused.
  if (!run) fields.intent = await intentOf(app, event.text);
  // A person has spoken since the escalation, so the agent's next change gets its attempts anew.
  if (run?.state === 'escalated') fields.blocks = 0;
  if (!run && session.resting) {
    // What a person edited, pulled or checked out between turns is not the agent's work.
    fields.seen = session.zenReviewed ? null : await fingerprint(app, session.checkout);
    fields.base = (await snapshotCheckout(session.checkout)).head;
  }
  await updateSession(app.db, session, fields);
}

/** No Stop comes after an API error, the last allowed turn or an interruption. This does. */
export async function endSession(app: App, event: HookOf<'end'>): Promise<void> {
  const known = await findWork(app, event);
  if (!known && !findCheckout(event.cwd)) return;
  const work = await takeUpMidway(app, event, known);
  if (!work?.settings.config.triggers.includes('task_complete')) return;
  const { session } = work;
  const isIdle = !work.run && session.resting && (session.intent !== null || !event.prompted);
  // A watcher has seen more of the ending than a hook does, and deals with it.
  if (isIdle || session.watchRunId) return;

  const beganAt = known ? null : ((await sessionBeganAt(event)) ?? Date.now());
  const untouched = beganAt === null ? null : await tipBefore(session.checkout, beganAt);
  const reason = "the agent's session ended before it said that it was done.";
  const { run } = await handIn(app, work, { kind: 'abandoned', reason, untouched });
  if (run) await escalate(app, run, "The agent's session ended with findings that still block.");
}
