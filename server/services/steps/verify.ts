import { fixBranchName } from '@/server/domain/runs/fix-branch';
import { count } from '@/server/domain/words';
import { publishFix } from '@/server/fixers/apply/publish-fix';
import type { AttemptResult } from '@/server/fixers/fix-job';
import { verifyFix } from '@/server/fixers/verify/verify-fix';
import { queueApply } from '@/server/services/runs/request-apply';
import type { Store } from '@/server/store/database/database';
import { updateTasks } from '@/server/store/findings/tasks';
import { judgeAttempt } from '@/server/store/runs/attempts';
import { moveRun } from '@/server/store/runs/move-run';
import { updateRun, type Run } from '@/server/store/runs/runs';
import { renewLease } from '@/server/store/runs/steps';
import { loadFixJob, toFixTask } from './load-fix-job';
import { SYSTEM, type RecordResult, type StepInput } from './step-work';

async function accept(tx: Store, run: Run, { proof }: AttemptResult): Promise<void> {
  const unconfirmed = proof.verdicts.filter(({ verdict }) => verdict === 'cannot_tell');
  const note = unconfirmed.length
    ? `; a person must confirm ${unconfirmed.map(({ taskId }) => taskId).join(', ')}`
    : '';
  const reason = `fix accepted as ${proof.level}${note}`;
  const ready = await moveRun(tx, run, { transition: 'accept_fix', actor: SYSTEM, reason });
  if (run.settings.auto_apply && unconfirmed.length === 0)
    await queueApply(tx, ready, 'auto_apply');
}

async function reject(tx: Store, run: Run, number: number, result: AttemptResult): Promise<void> {
  if (result.hasQuestion) {
    const reason = `Attempt ${number} has a question that only a person can answer. ${result.reasons.join(' ')}`;
    // Asking costs the fixer no attempt.
    const fields = { lastAttempt: run.lastAttempt + 1 };
    await moveRun(tx, run, { transition: 'escalate', actor: SYSTEM, reason, fields });
    return;
  }
  if (result.stalled === null && number < run.lastAttempt) {
    const reason = `attempt ${number} rejected: ${result.reasons.join(' ')}`;
    await moveRun(tx, run, { transition: 'reject_fix', actor: SYSTEM, reason });
    return;
  }
  const accepted = result.kept.taskIds.length > 0 ? 'Not every fix' : 'No fix';
  const stopped = result.stalled ?? `${accepted} was accepted in ${count(number, 'attempt')}.`;
  const reason = [stopped, ...result.reasons.filter((why) => !stopped.includes(why))].join(' ');
  await moveRun(tx, run, { transition: 'escalate', actor: SYSTEM, reason });
}

export async function verifyStep({ app, run, step, context }: StepInput): Promise<RecordResult> {
  const { job, approved, unjudged } = await loadFixJob(app.db, run);
  if (!unjudged) throw new Error(`Run ${run.id} is verifying without an attempt.`);
  const result = await verifyFix(context, job, unjudged.groups);

  // A worker that was frozen and taken over must not move the fix branch.
  if (!(await renewLease(app.db, step))) throw new Error('The step was taken away.');

  const fixed = approved.filter((task) => result.kept.taskIds.includes(task.key));
  const fixBranch = fixBranchName(run);
  // Each gain goes on a branch at once, so that an escalation never costs an accepted fix.
  const fixCommit =
    fixed.length > job.kept.tasks.length
      ? await publishFix(context, {
          branch: fixBranch,
          start: job.start,
          patch: result.kept.patch,
          tasks: fixed.map(toFixTask),
          proof: result.kept.proof,
          date: unjudged.createdAt,
        })
      : null;

  return async (tx, locked) => {
    await judgeAttempt(tx, unjudged.id, result);
    if (fixCommit) await updateTasks(tx, fixed, { fixCommit });
    const current = fixCommit ? await updateRun(tx, run.id, { fixBranch, fixCommit }) : locked;
    if (result.outcome === 'accepted') await accept(tx, current, result);
    else await reject(tx, current, job.attempt, result);
  };
}
