import type { FinishEvent } from '@/server/domain/agent-gate';
import { disputeOf, type Dispute } from '@/server/domain/agent-work/disputes';
import { BUILTIN_MODEL } from '@/server/domain/reviews/review-type';
import { bounded } from '@/server/domain/words';
import type { App } from '@/server/services/app';
import { underRunLock } from '@/server/services/runs/under-run-lock';
import { tasksOfRun, type Task } from '@/server/store/findings/tasks';
import { reviewsOfRun } from '@/server/store/reviews/reviews';
import { updateRun, type Run } from '@/server/store/runs/runs';
import type { AgentWork } from '@/server/services/agent-gate/agent-work';
import { safeWords } from './note-said';

const LONGEST_DISPUTE = 4000;

export async function pendingTasks(app: App, run: Run): Promise<Task[]> {
  return (await tasksOfRun(app.db, run.id)).filter(({ status }) => status === 'pending');
}

export function disputeOfTask(run: Run, { finding }: Task): Dispute | undefined {
  return disputeOf(run.workBrief?.disputes ?? [], finding, run.commit);
}

async function undisputedTasks(app: App, run: Run): Promise<Task[]> {
  return (await pendingTasks(app, run)).filter((task) => !disputeOfTask(run, task));
}

/** An agent that was sent back, and answers with words in place of a change, disputes its tasks. */
export async function disputesIn(
  app: App,
  { session, run }: AgentWork,
  event: FinishEvent,
): Promise<Dispute[]> {
  if (run?.state !== 'awaiting_approval' || session.blockedOn !== run.id) return [];
  if (event.kind !== 'stop' || event.inBackground || event.lastMessage.trim() === '') return [];
  const text = bounded(await safeWords(app, event.lastMessage.trim()), LONGEST_DISPUTE);
  return (await undisputedTasks(app, run)).map(({ finding: { identity, evidence } }) => ({
    identity,
    evidence,
    commit: run.commit,
    text,
  }));
}

/** It takes a model, and a finding that is open to argument: a failing test is not. */
export async function canBeHeard(app: App, run: Run): Promise<boolean> {
  const [reviews, tasks] = await Promise.all([
    reviewsOfRun(app.db, run.id),
    undisputedTasks(app, run),
  ]);
  return (
    reviews.some(({ reviewerModel }) => reviewerModel !== BUILTIN_MODEL) &&
    tasks.some(({ finding }) => finding.origin.kind !== 'proof')
  );
}

export function recordDisputes(app: App, run: Run, added: Dispute[]): Promise<Run> {
  return underRunLock(app, { runId: run.id }, async (tx, { workBrief }) => {
    if (!workBrief) return;
    const disputes = [...workBrief.disputes, ...added];
    await updateRun(tx, run.id, { workBrief: { ...workBrief, disputes } });
  });
}
