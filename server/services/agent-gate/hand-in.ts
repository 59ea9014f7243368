import { randomUUID } from 'node:crypto';
import { NO_TRIGGER, type Trigger } from '@/server/domain/agent-gate';
import { requestIn } from '@/server/domain/agent-work/conversation';
import { listChanges } from '@/server/git/changes/list-changes';
import { treeOf } from '@/server/git/patches/patches';
import { snapshotCheckout, type CheckoutSnapshot } from '@/server/git/ranges/agent-checkout';
import { emptyTree } from '@/server/git/run-git';
import type { App } from '@/server/services/app';
import { keepCommits } from '@/server/services/runs/keep-commits';
import { takeOverTopic } from '@/server/services/topics/take-over';
import { getSession, updateSession } from '@/server/store/agent-gate/agent-sessions';
import { saveAgentTask, takeOverAgentTasks } from '@/server/store/agent-gate/agent-tasks';
import type { Store } from '@/server/store/database/database';
import { lockRepository } from '@/server/store/repositories';
import { appendEvents, triggeredEvent } from '@/server/store/runs/events';
import { moveRun } from '@/server/store/runs/move-run';
import type { Run, RunFields } from '@/server/store/runs/runs';
import { GATE, workOf, type AgentWork, type GatedWork } from './agent-work';
import { briefReview, type Arrival } from './brief-review';
import { collectMissedWork } from './collect-missed-work';
import { placeOf, titleOf, workingRun } from './open-run';
import { widenBase } from './widen-base';

export type Ending = Arrival &
  (
    | { kind: 'triggered'; trigger: Trigger; title?: string }
    /** `untouched` is a commit whose files show that the agent changed nothing. */
    | { kind: 'abandoned'; reason: string; untouched: string | null }
  );

interface Change {
  now: CheckoutSnapshot;
  base: string | null;
  files: string[];
}

/** Whether a run that has not completed has had its say on its commit, or is about to. */
export function speaksForItsCommit({ state, trigger }: Run): boolean {
  return state !== 'superseded' && !(state === 'failed' && trigger === NO_TRIGGER);
}

async function isNew({ session, run }: AgentWork, ending: Ending, tree: string): Promise<boolean> {
  const isTreeOf = async (commit: string | null): Promise<boolean> =>
    tree === (await (commit ? treeOf(session.checkout, commit) : emptyTree(session.checkout)));
  if (ending.kind === 'abandoned') {
    if (!run && ending.untouched && (await isTreeOf(ending.untouched))) return false;
  } else {
    if (ending.disputes || (run && !speaksForItsCommit(run))) return true;
    if (session.externalFindings.length > (run?.externalFindings.length ?? 0)) return true;
  }
  return !(await isTreeOf(run?.commit ?? session.base));
}

async function startRun(tx: Store, work: GatedWork, ending: Ending, change: Change): Promise<Run> {
  const { session, settings } = work;
  const { now, base, files } = change;
  const working = await workingRun(tx, work, now);
  const named = ending.kind === 'triggered' ? ending.title : undefined;
  const place = await placeOf(tx, session, now);
  const request = requestIn(session.conversation) ?? session.intent;
  const fields: RunFields = {
    ...place,
    title: work.run?.title ?? titleOf(named || request, now.branch),
    baseCommit: base,
    intent: session.intent,
    externalFindings: session.externalFindings,
    settings: settings.config,
    workBrief: await briefReview(tx, work, { ...ending, topicId: place.topicId }),
  };
  if (ending.kind === 'abandoned') {
    const reason = `Not reviewed: ${ending.reason} Retry this run to review what it changed.`;
    return moveRun(tx, working, { transition: 'fail', actor: GATE, reason, fields });
  }
  const { trigger } = ending;
  await appendEvents(tx, working.id, [triggeredEvent({ ...working, trigger }, files)]);
  return moveRun(tx, working, {
    transition: 'trigger',
    actor: GATE,
    fields: { ...fields, trigger },
  });
}

async function record(tx: Store, { session }: AgentWork, run: Run): Promise<void> {
  await takeOverTopic(tx, run, GATE);
  await takeOverAgentTasks(tx, run);
  const taskId = session.taskId ?? randomUUID();
  await saveAgentTask(tx, taskId, {
    repositoryId: session.repositoryId,
    sessionId: session.id,
    checkout: session.checkout,
    title: run.title,
    runId: run.id,
    problem: null,
    finishedAt: new Date(),
  });
  await updateSession(tx, session, { taskId, runId: run.id, seen: null });
}

/**
 * Makes a run of what the agent has changed: queued if it gave a trigger, else failed as not
 * reviewed. With nothing new since the last run, that run stands.
 */
export async function handIn(app: App, work: GatedWork, ending: Ending): Promise<AgentWork> {
  const { session } = work;
  const now = await snapshotCheckout(session.checkout);
  if (!(await isNew(work, ending, now.tree))) return work;
  const base = await widenBase(app, { ...session, topicKey: now.topicKey }, [session.base]);
  const changed = await listChanges(session.checkout, { base, head: now.head });
  const change = { now, base, files: changed.map(({ path }) => path) };
  await collectMissedWork(app);

  const handedIn = await app.db.transaction(async (tx) => {
    await lockRepository(tx, session.repositoryId);
    const fresh = { ...work, session: await getSession(tx, session) };
    // Tasks that are completed side by side fire their hooks at once, and one run serves them all.
    if (fresh.session.runId !== session.runId) return fresh.session;
    await record(tx, fresh, await startRun(tx, fresh, ending, change));
    return getSession(tx, session);
  });
  app.log.info({ runId: handedIn.runId, session: session.id }, `agent's work ${ending.kind}`);
  const result = await workOf(app, handedIn);
  if (result.run) await keepCommits(app, result.run);
  return result;
}
