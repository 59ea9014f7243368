import type { FinishEvent, GateAnswer, HookStep, Trigger } from '@/server/domain/agent-gate';
import type { Dispute } from '@/server/domain/agent-work/disputes';
import { statedMarkers } from '@/server/formats/claude-code/triggers';
import { maskSecrets } from '@/server/formats/secrets';
import { findCheckout } from '@/server/git/ranges/agent-checkout';
import type { App } from '@/server/services/app';
import { updateSession } from '@/server/store/agent-gate/agent-sessions';
import { fingerprint, takeUpMidway, type AgentWork, type GatedWork } from './agent-work';
import { findCheckouts } from './hooks/find-checkouts';
import { handIn, speaksForItsCommit } from './hand-in';
import { judgeWork, PASS } from './judge-work';
import { noteSaid } from './hooks/note-said';
import { canBeHeard, disputesIn, recordDisputes } from './hooks/take-disputes';

export interface Waiting {
  /** The run that an earlier answer said to wait for. */
  awaited?: string;
  /** When the hook must answer, in milliseconds since 1970. */
  deadline?: number;
}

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

interface Look extends Waiting {
  known: AgentWork;
  seen: string;
  disputes?: Dispute[];
}

/** Null where the settings ask for no review. */
async function examine(app: App, event: FinishEvent, look: Look): Promise<AgentWork | null> {
  const { known, seen, deadline, disputes } = look;
  const work = await takeUpMidway(app, event, known);
  const trigger = work && triggerOf(work, event);
  if (!work || !trigger) return null;
  // The agent is waiting to fix its own work, so no fixer is sent after it unasked.
  const config = { ...work.settings.config, approval: 'manual' as const };
  const title = event.kind === 'task_completed' ? await maskSecrets(event.subject) : undefined;
  const gated = { ...work, settings: { ...work.settings, config } };
  const ending = { kind: 'triggered', trigger, title, byHook: true, deadline, disputes } as const;
  const { run } = await handIn(app, gated, ending);
  return { run, session: await updateSession(app.db, work.session, { seen }) };
}

/**
 * The work in one checkout, with a run that speaks for it. The verdict of an awaited run is given
 * even if files changed meanwhile, which the next hook will see to.
 */
async function bringUpToDate(
  app: App,
  event: FinishEvent,
  { known, ...waiting }: Waiting & { known: AgentWork },
): Promise<AgentWork | null> {
  const seen = await fingerprint(app, known.session.checkout);
  const look = { ...waiting, known, seen };
  const isAwaited = known.session.runId === waiting.awaited;
  const stands =
    (known.session.seen === seen || isAwaited) && (!known.run || speaksForItsCommit(known.run));
  const work = stands ? known : await examine(app, event, look);
  const disputes = work ? await disputesIn(app, work, event) : [];
  if (!work?.run || disputes.length === 0) {
    const endsTurn = event.kind === 'stop' && !event.inBackground;
    const rests = endsTurn && work && !work.run && work.session.seen === seen;
    if (rests && !work.session.resting)
      await updateSession(app.db, work.session, { resting: true });
    return work;
  }
  if (await canBeHeard(app, work.run))
    return examine(app, event, { ...look, known: work, disputes });
  return { ...work, run: await recordDisputes(app, work.run, disputes) };
}

/** An agent that may stop leaves its last words for the next turn, and the user hears what is untold. */
async function endTurn(app: App, works: AgentWork[], reply: string): Promise<string[][]> {
  return Promise.all(
    works.map(async ({ session }) => {
      await noteSaid(app, session, { kind: 'reply', text: reply });
      if (session.untold.length === 0) return [];
      await updateSession(app.db, session, { untold: [] });
      return session.untold;
    }),
  );
}

/** Answers an agent that says it is done, for all that its session changed. */
export async function gateWork(
  app: App,
  event: FinishEvent,
  { awaited, deadline }: Waiting,
): Promise<HookStep> {
  const works: AgentWork[] = [];
  for (const known of await findCheckouts(app, event)) {
    const work = await bringUpToDate(app, event, { awaited, deadline, known });
    if (work) works.push(work);
  }
  const busy = works.find(({ run }) => run?.state === 'queued' || run?.state === 'reviewing');
  if (busy?.run) return { kind: 'wait', runId: busy.run.id };

  const answers: GateAnswer[] = [];
  for (const work of works) answers.push(await judgeWork(app, work, event));
  const kind = answers.some((answer) => answer.kind === 'block') ? 'block' : 'notice';
  const endsTurn = kind === 'notice' && event.kind === 'stop';
  const untold = endsTurn ? await endTurn(app, works, event.lastMessage) : [];
  const texts = works.flatMap(({ session: { checkout } }, at) => {
    const answer = answers[at];
    const lines = [...(answer?.kind === kind ? [answer.text] : []), ...(untold[at] ?? [])];
    const place = checkout === findCheckout(event.cwd) ? '' : `In ${checkout}:\n`;
    return lines.length > 0 ? place + lines.join('\n') : [];
  });
  return texts.length > 0 ? { kind, text: texts.join('\n\n') } : PASS;
}
