import { proposeFix } from '@/server/fixers/propose/propose-fix';
import { insertAttempt } from '@/server/store/runs/attempts';
import { moveRun } from '@/server/store/runs/move-run';
import { loadFixJob } from './load-fix-job';
import { SYSTEM, type RecordResult, type StepInput } from './step-work';

export async function fixStep({ app, run, context }: StepInput): Promise<RecordResult> {
  const { job } = await loadFixJob(app.db, run);
  const proposals = await proposeFix(context, job);
  return async (tx, locked) => {
    const { attempt: number, start, guidance } = job;
    await insertAttempt(tx, { runId: run.id, number, start, guidance, allowances: [] }, proposals);
    const reason = `attempt ${number} of ${run.lastAttempt} written`;
    await moveRun(tx, locked, { transition: 'propose_fix', actor: SYSTEM, reason });
  };
}
