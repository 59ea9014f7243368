import { isBlocker } from '@/server/domain/findings/eligibility';
import type { RunState } from '@/server/domain/runs/state-machine';
import type { Store } from '@/server/store/database/database';
import type { Finding } from '@/server/store/findings/findings';
import { OPEN_TASK_STATUSES, createTasks, updateTasks } from '@/server/store/findings/tasks';
import { moveRun } from '@/server/store/runs/move-run';
import type { Run } from '@/server/store/runs/runs';
import { currentFindings, type TopicFinding } from '@/server/store/topics/topic-findings';

/** A run in one of these has not given its verdict yet, or never will. */
const WITHOUT_TASKS: RunState[] = ['working', 'queued', 'reviewing', 'cancelled', 'superseded'];

export interface MatchedTasks {
  /** How many blockers wait for approval, and how many have it. */
  pending: number;
  approved: number;
  /** The findings that had no task until now. */
  firstTasks: Finding[];
}

/** Gives the topic's latest run one open task for each of the topic's blockers, and no other. */
export async function matchTasks(tx: Store, latest: Run): Promise<MatchedTasks> {
  const findings = await currentFindings(tx, latest.topicId);
  const isOpenHere = ({ task }: TopicFinding): boolean =>
    task?.runId === latest.id && OPEN_TASK_STATUSES.includes(task.status);
  const tasksOf = (some: TopicFinding[]): { id: string }[] =>
    some.flatMap(({ task }) => task ?? []);
  const blockers = findings.filter((finding) => isBlocker(finding, latest.settings));
  const needless = findings.filter(
    (finding) => isOpenHere(finding) && !isBlocker(finding, latest.settings),
  );
  const lacking = blockers.filter((finding) => !isOpenHere(finding));
  const firstTasks = lacking.filter(({ task }) => task === null);

  await updateTasks(tx, tasksOf(needless), { status: 'cancelled' });
  await updateTasks(tx, tasksOf(lacking), { status: 'pending', runId: latest.id, fixCommit: null });
  await createTasks(tx, firstTasks, latest.id);
  const approved = blockers.filter((f) => isOpenHere(f) && f.task?.status === 'in_progress').length;
  return { pending: blockers.length - approved, approved, firstTasks };
}

/**
 * Brings the topic's latest run into line with the topic's findings: it waits for approval exactly
 * while one of them blocks. Returns the findings that got their first task.
 */
export async function settleRun(tx: Store, latest: Run, actor: string): Promise<Finding[]> {
  if (WITHOUT_TASKS.includes(latest.state)) return [];
  const { pending, approved, firstTasks } = await matchTasks(tx, latest);
  // The agent gate escalates work with no task approved.
  const waits =
    latest.state === 'awaiting_approval' || (latest.state === 'escalated' && approved === 0);
  if (waits && pending === 0) await moveRun(tx, latest, { transition: 'dismiss_all', actor });
  if (latest.state === 'complete' && pending > 0)
    await moveRun(tx, latest, { transition: 'reopen', actor });
  return firstTasks;
}
