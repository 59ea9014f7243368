import { FixpointError } from '@/server/domain/errors';
import { blocks } from '@/server/domain/findings/eligibility';
import type { App } from '@/server/services/app';
import { underRunLock, type RunRef } from '@/server/services/runs/under-run-lock';
import type { Store } from '@/server/store/database/database';
import { findingsOfRun, setFindingStatus } from '@/server/store/findings/findings';
import {
  OPEN_TASK_STATUSES,
  tasksOfRun,
  updateTasks,
  type Task,
} from '@/server/store/findings/tasks';
import { moveRun } from '@/server/store/runs/move-run';
import type { Run } from '@/server/store/runs/runs';

interface Waiver extends RunRef {
  reason: string;
  /** Waive only the tasks that were not fixed, and go on to apply the others. */
  keepFixes?: boolean;
}

async function waiveFindings(tx: Store, run: Run, waiver: Waiver): Promise<void> {
  const tasks = await tasksOfRun(tx, run.id);
  const isKept = (task: Task): boolean => Boolean(waiver.keepFixes && task.fixCommit);
  const waived = tasks.filter((task) => OPEN_TASK_STATUSES.includes(task.status) && !isKept(task));
  // A review that failed has made no tasks yet, though some of its findings may block.
  const findings = await findingsOfRun(tx, run.id);
  const hasTask = new Set(tasks.map((task) => task.findingId));
  const withoutTask = findings.filter(
    (finding) =>
      finding.status === 'open' && blocks(finding, run.settings) && !hasTask.has(finding.id),
  );
  const ids = [...waived.map((task) => task.findingId), ...withoutTask.map(({ id }) => id)];
  await setFindingStatus(tx, ids, { status: 'waived', reason: waiver.reason });
  await updateTasks(tx, waived, { status: 'cancelled' });
}

/** Lets an escalated or failed run go on without its fixes, on a person's word. */
export function waiveRun(app: App, actor: string, waiver: Waiver): Promise<Run> {
  return underRunLock(app, waiver, async (tx, run) => {
    if (waiver.keepFixes && !run.fixCommit) {
      throw new FixpointError('conflict', `Run ${run.id} has no accepted fix to keep.`);
    }
    const transition = waiver.keepFixes ? 'keep_fixes' : 'waive';
    await moveRun(tx, run, { transition, actor, reason: `waived: ${waiver.reason}` });
    await waiveFindings(tx, run, waiver);
  });
}
