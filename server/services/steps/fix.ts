import { besidesTasks } from '@/server/domain/runs/old-failures';
import { findOldFailures } from '@/server/fixers/find-old-failures';
import { chooseFixer } from '@/server/fixers/propose/choose-fixer';
import { proposeFix } from '@/server/fixers/propose/propose-fix';
import { REWRITES } from '@/server/fixers/propose/rewrite-fixer';
import { insertAttempt } from '@/server/store/runs/attempts';
import { moveRun } from '@/server/store/runs/move-run';
import { setOldFailures } from '@/server/store/runs/runs';
import { loadFixJob } from './load-fix-job';
import { SYSTEM, type RecordResult, type StepInput } from './step-work';

export async function fixStep({ app, run, context }: StepInput): Promise<RecordResult> {
  const { job } = await loadFixJob(app.db, run);
  // The proof needs this run anyway. Made now, it can tell a fixer that reads what to leave alone.
  const isRead = chooseFixer(context, job).name !== REWRITES && run.settings.checks.length > 0;
  const found = isRead ? await findOldFailures(context, job) : null;
  const proposals = await proposeFix(context, { ...job, oldFailures: found?.failures ?? [] });
  return async (tx, locked) => {
    if (found?.commit === job.start)
      await setOldFailures(tx, run.id, besidesTasks(found, job.tasks));
    const { attempt: number, start, guidance } = job;
    await insertAttempt(tx, { runId: run.id, number, start, guidance, allowances: [] }, proposals);
    const reason = `attempt ${number} of ${run.lastAttempt} written`;
    await moveRun(tx, locked, { transition: 'propose_fix', actor: SYSTEM, reason });
  };
}
