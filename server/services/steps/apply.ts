import { shortCommit } from '@/server/domain/words';
import { applyFix } from '@/server/fixers/apply/apply-fix';
import { setFindingStatus } from '@/server/store/findings/findings';
import { tasksOfRun, updateTasks } from '@/server/store/findings/tasks';
import { moveRun } from '@/server/store/runs/move-run';
import { ensureFixCommit } from './ensure-fix-commit';
import type { RecordResult, StepInput } from './step-work';

const HOW = {
  fast_forward: 'applied by fast-forward',
  replayed: 'replayed on the moved branch, checked again and applied',
  working_tree: 'applied to the working files',
  already_applied: 'found already applied',
};

export async function applyStep({ app, run, step, context }: StepInput): Promise<RecordResult> {
  const fixCommit = await ensureFixCommit(app.db, run, context.repo);
  if (!fixCommit) throw new Error(`Run ${run.id} is ready to apply without a fix.`);
  const { commit, how } = await applyFix(context, {
    branch: run.onBranch ? run.branch : null,
    checkout: run.checkout,
    start: run.fixStart,
    fixCommit,
    uncommitted: run.uncommitted,
  });

  return async (tx, locked) => {
    const tasks = await tasksOfRun(tx, run.id);
    const fixed = tasks.filter((task) => task.status === 'in_progress');
    await updateTasks(tx, fixed, { status: 'completed', fixCommit: commit });
    await setFindingStatus(
      tx,
      fixed.map((task) => task.findingId),
      { status: 'resolved', reason: `Fixed in ${shortCommit(commit)}` },
    );
    await moveRun(tx, locked, {
      transition: tasks.some((task) => task.status === 'pending') ? 'apply_some' : 'apply',
      actor: step.actor,
      reason: HOW[how],
      fields: { fixStart: commit },
    });
  };
}
