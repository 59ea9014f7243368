import { whereItIsNow } from '@/server/domain/findings/finding';
import type { FixJob, FixTask, GroupResult } from '@/server/fixers/fix-job';
import type { Store } from '@/server/store/database/database';
import { tasksOfRun, type Task } from '@/server/store/findings/tasks';
import { attemptsOfRun, type Attempt, type AttemptGroup } from '@/server/store/runs/attempts';
import type { Run } from '@/server/store/runs/runs';
import { currentFindings } from '@/server/store/topics/topic-findings';

export function toFixTask({ key, subject, description, activeForm, finding }: Task): FixTask {
  return { id: key, subject, description, activeForm, finding };
}

function toResult({ outcome, proof, ...group }: AttemptGroup): GroupResult[] {
  return outcome && proof ? [{ ...group, outcome, proof }] : [];
}

/** Whether an attempt was made for the approval that the run is working on. */
export function stillCounts({ number, start }: Attempt, run: Run): boolean {
  return number >= run.firstAttempt && start === run.fixStart;
}

export interface LoadedJob {
  job: FixJob;
  /** Every approved task, fixed or not. */
  approved: Task[];
  /** The attempt that the fix step wrote and the verify step has yet to judge. */
  unjudged: Attempt | undefined;
}

export async function loadFixJob(store: Store, run: Run): Promise<LoadedJob> {
  const attempts = await attemptsOfRun(store, run.id);
  const judged = attempts.filter((attempt) => attempt.outcome !== null);
  const onStart = judged.filter((attempt) => stillCounts(attempt, run));
  const latest = onStart.at(-1);
  const unjudged = attempts.find((attempt) => attempt.outcome === null);
  const tasks = await tasksOfRun(store, run.id);
  const approved = tasks.filter(({ status }) => status === 'in_progress');
  const findings = await currentFindings(store, run.topicId);
  const kept = approved.filter((task) => latest?.keptTasks.includes(task.key));
  const job: FixJob = {
    reviewed: { base: run.baseCommit, head: run.commit },
    intent: run.intent,
    oldFailures: [],
    start: run.fixStart,
    attempt: judged.length + 1,
    tasks: approved.filter((task) => !kept.includes(task)).map(toFixTask),
    unapproved: tasks.filter(({ status }) => status === 'pending').map(toFixTask),
    dismissed: findings.filter(({ status }) => status === 'dismissed').map(whereItIsNow),
    kept: {
      patch: (kept.length > 0 && latest?.keptPatch) || new Uint8Array(),
      tasks: kept.map(toFixTask),
    },
    earlier: onStart.map((attempt) => attempt.groups.flatMap(toResult)),
    guidance: run.guidance,
    allowances: [...run.allowances, ...(unjudged?.allowances ?? [])],
  };
  return { job, approved, unjudged };
}
