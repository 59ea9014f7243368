import type { FinishEvent, GateAnswer } from '@/server/domain/agent-gate';
import { STATE_LABELS } from '@/server/domain/runs/state-machine';
import { count } from '@/server/domain/words';
import type { App } from '@/server/services/app';
import { underRunLock } from '@/server/services/runs/under-run-lock';
import { findingsBehindSubject, updateSession } from '@/server/store/agent-gate/agent-sessions';
import type { Task } from '@/server/store/findings/tasks';
import { appendEvents } from '@/server/store/runs/events';
import { moveRun } from '@/server/store/runs/move-run';
import type { Run } from '@/server/store/runs/runs';
import { GATE, type AgentWork } from './agent-work';
import { blockText, disputeText, noticeLines, whereToLook } from './hooks/feedback';
import { disputeOfTask, pendingTasks } from './hooks/take-disputes';

type OpenWork = AgentWork & { run: Run };

export const PASS: GateAnswer = { kind: 'pass' };

export function escalate(app: App, run: Run, reason: string): Promise<Run> {
  return underRunLock(app, { runId: run.id }, async (tx, locked) => {
    if (locked.state !== 'awaiting_approval') return;
    await moveRun(tx, locked, { transition: 'escalate', actor: GATE, reason });
  });
}

/** The agent may stop, but not in silence: its work is neither passed nor its own to fix. */
function notice(app: App, run: Run): GateAnswer {
  const texts: Partial<Record<Run['state'], string>> = {
    escalated: `Fixpoint escalated this work to a person. ${run.problem}`,
    failed: `Fixpoint could not review this work, and recorded it as unreviewed. ${run.problem}`,
    cancelled: "Fixpoint's run on this work was cancelled, so the work has not passed.",
  };
  const text =
    texts[run.state] ?? `Fixpoint has not passed this work yet (${STATE_LABELS[run.state]}).`;
  const lines = [`${text} See ${whereToLook(app, run)}.`, ...noticeLines(run)];
  return { kind: 'notice', text: lines.join('\n') };
}

/** Ticking off one of our own tasks claims only that one, so the others do not stand in its way. */
async function ticksOffAFix(
  app: App,
  { session, run }: OpenWork,
  { event, open }: { event: FinishEvent; open: Task[] },
): Promise<boolean> {
  if (event.kind !== 'task_completed' || run.workResult?.fixProof?.level === 'rejected')
    return false;
  const identities = await findingsBehindSubject(app.db, session, event.subject);
  return identities.some((identity) => !open.some((task) => task.finding.identity === identity));
}

async function sendBack(app: App, work: OpenWork, event: FinishEvent): Promise<GateAnswer> {
  const { session, run } = work;
  const open = await pendingTasks(app, run);
  if (await ticksOffAFix(app, work, { event, open })) return PASS;

  const owed = open.filter((task) => !disputeOfTask(run, task));
  if (owed.length === 0) return notice(app, await escalate(app, run, disputeText(run, open)));

  const most = run.settings.max_fix_iterations;
  if (session.blocks >= most) {
    const left = count(open.length, 'finding still blocks', 'findings still block');
    const reason = `${left} after the agent's ${count(session.blocks, 'fix attempt')}.`;
    return notice(app, await escalate(app, run, reason));
  }
  const attempt = session.blocks + 1;
  await app.db.transaction(async (tx) => {
    const keys = owed.map(({ key }) => key).join(', ');
    const text = `Sent the agent back to fix ${keys}: attempt ${attempt} of ${most}.`;
    await updateSession(tx, session, { blocks: attempt, blockedOn: run.id });
    await appendEvents(tx, run.id, [{ kind: 'activity', actor: GATE, text }]);
  });
  return { kind: 'block', text: blockText(run, owed, attempt) };
}

/** What the state of the work's reviewed run means for an agent that says it is done. */
export async function judgeWork(
  app: App,
  work: AgentWork,
  event: FinishEvent,
): Promise<GateAnswer> {
  const { run } = work;
  if (!run) return PASS;
  return run.state === 'awaiting_approval'
    ? sendBack(app, { ...work, run }, event)
    : notice(app, run);
}
