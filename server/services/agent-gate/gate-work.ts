import type { FinishEvent, HookStep, Trigger } from '@/server/domain/agent-gate';
import { statedMarkers } from '@/server/formats/claude-code/triggers';
import { maskSecrets } from '@/server/formats/secrets';
import { findCheckout } from '@/server/git/ranges/agent-checkout';
import type { App } from '@/server/services/app';
import { updateSession } from '@/server/store/agent-gate/agent-sessions';
import { findWork, fingerprint, takeUpMidway, type AgentWork, type GatedWork } from './agent-work';
import { handIn, speaksForItsCommit } from './hand-in';
import { judgeWork, PASS } from './judge-work';

/** To stop is to say that the task is complete. Work that was flagged once stays flagged. */
function triggerOf({ session, run, settings }: GatedWork, event: FinishEvent): Trigger | undefined {
  const given = [
    'task_complete',
    ...(event.kind === 'stop' ? statedMarkers(event.lastMessage) : []),
    ...(session.zenReviewed ? ['zen_mcp_codereview'] : []),
    run?.trigger,
  ];
  const { triggers } = settings.config;
  return given.map((name) => triggers.find((trigger) => trigger === name)).find(Boolean);
}

/** Null where the settings ask for no review. */
async function examine(
  app: App,
  event: FinishEvent,
  { known, seen }: { known: AgentWork | null; seen: string | null },
): Promise<AgentWork | null> {
  const work = await takeUpMidway(app, event, known);
  const trigger = work && triggerOf(work, event);
  if (!work || !trigger) return null;
  // The agent is waiting to fix its own work, so no fixer is sent after it unasked.
  const config = { ...work.settings.config, approval: 'manual' as const };
  const title = event.kind === 'task_completed' ? await maskSecrets(event.subject) : undefined;
  const gated = { ...work, settings: { ...work.settings, config } };
  const { run } = await handIn(app, gated, { kind: 'triggered', trigger, title });
  return { run, session: await updateSession(app.db, work.session, { seen }) };
}

/**
 * Answers an agent that says it is done. `awaited` is the run that an earlier answer said to wait
 * for: its verdict is given even if files changed meanwhile, which the next hook will see to.
 */
export async function gateWork(app: App, event: FinishEvent, awaited?: string): Promise<HookStep> {
  const checkout = findCheckout(event.cwd);
  const [known, seen] = await Promise.all([
    findWork(app, event),
    checkout && fingerprint(app, checkout),
  ]);
  const isUnchanged = seen !== null && known?.session.seen === seen;
  const isAwaited = awaited !== undefined && known?.session.runId === awaited;
  const stands = (isUnchanged || isAwaited) && (!known?.run || speaksForItsCommit(known.run));
  const work = stands ? known : await examine(app, event, { known, seen });
  if (!work) return PASS;

  const { session, run } = work;
  const endsTurn = event.kind === 'stop' && !event.inBackground;
  if (endsTurn && !run && !session.resting && session.seen === seen) {
    await updateSession(app.db, session, { resting: true });
  }
  return judgeWork(app, work, event);
}
