import { FixpointError, messageOf } from '@/server/domain/errors';
import type { StepKind } from '@/server/domain/runs/state-machine';
import { redactKeys } from '@/server/platform/environment';
import { storageProblem, type App } from '@/server/services/app';
import { requireCommits } from '@/server/services/runs/keep-commits';
import { underRunLock } from '@/server/services/runs/under-run-lock';
import { isConnectionLoss, outlastRestart } from '@/server/store/database/outlast-restart';
import { moveRun, recordDecision } from '@/server/store/runs/move-run';
import { getRun, type Run } from '@/server/store/runs/runs';
import { claimStep, leaveStep, type Step } from '@/server/store/runs/steps';
import { applyStep } from './apply';
import { checkStep, recordUnchecked } from './check';
import { fixStep } from './fix';
import { holdLease } from './hold-lease';
import { recordProgress } from './record-progress';
import { reviewStep } from './review';
import { removeScratch, scratchFolder } from './scratch';
import { SYSTEM, type RecordResult, type StepWork } from './step-work';
import { withSuspicion } from './suspicion';
import { verifyStep } from './verify';
import { workContext } from './work-context';

const WORK: Record<StepKind, StepWork> = {
  review: reviewStep,
  fix: fixStep,
  verify: verifyStep,
  apply: applyStep,
  check: checkStep,
};

async function beginRun(app: App, step: Step): Promise<Run> {
  if (step.kind !== 'review') return getRun(app.db, step.runId);
  return underRunLock(app, step, async (tx, run) => {
    if (run.state === 'queued')
      await moveRun(tx, run, { transition: 'start_review', actor: SYSTEM });
  });
}

async function work(app: App, run: Run, step: Step, signal: AbortSignal): Promise<RecordResult> {
  const progress = recordProgress(app, step);
  const scratch = scratchFolder(app, step);
  try {
    const context = await workContext(app, run, { scratch, progress, signal });
    await requireCommits(context.repo, run);
    const record = await WORK[step.kind]({ app, run, step, context });
    // Work that was cut short can look like a failed reviewer or check. Apply is whole or nothing.
    if (step.kind !== 'apply') signal.throwIfAborted();
    return record;
  } finally {
    await removeScratch(app, scratch);
    await progress.flush();
  }
}

/** Records the end of a step exactly once: a worker that lost the lease is refused here. */
async function finish(
  app: App,
  step: Step,
  end: { status: 'done' | 'failed'; record: RecordResult },
): Promise<void> {
  const record: RecordResult = async (tx, run) => {
    if (await leaveStep(tx, step, end.status)) await end.record(tx, run);
    else app.log.info({ runId: run.id, step: step.kind }, 'late result refused');
  };
  await outlastRestart(app.db, () => underRunLock(app, step, record));
}

function giveUp(app: App, step: Step, error: unknown): RecordResult {
  const expected = error instanceof FixpointError ? error : storageProblem(app, error);
  const cause =
    expected?.message ??
    `The ${step.kind} step hit an unexpected error: ${messageOf(error)}. The log has the details.`;
  const reason = redactKeys(cause, app.env);
  app.log.warn({ runId: step.runId, step: step.kind, err: expected ? undefined : error }, reason);
  if (step.kind === 'check') return recordUnchecked(reason);
  return (tx, run) =>
    step.kind === 'apply'
      ? recordDecision(tx, run, { actor: SYSTEM, text: reason, fields: { problem: reason } })
      : moveRun(tx, run, { transition: 'fail', actor: SYSTEM, reason });
}

/**
 * Claims a step and sees it through; false if another worker has it. `stop` hands the step back
 * to the queue unfinished.
 */
export async function executeStep(app: App, stepId: string, stop: AbortSignal): Promise<boolean> {
  const step = await claimStep(app.db, stepId);
  if (!step) return false;
  const { runId, kind, idleSeconds, takeovers } = step;
  if (idleSeconds === null) app.log.info({ runId, step: kind }, 'step started');
  else app.log.warn({ runId, step: kind, idleSeconds, takeovers }, 'step taken over');
  const lease = holdLease(app, step);
  const signal = AbortSignal.any([stop, lease.lost]);
  try {
    const run = await beginRun(app, step);
    await withSuspicion(app, { step, signal }, async () =>
      finish(app, step, { status: 'done', record: await work(app, run, step, signal) }),
    );
  } catch (error) {
    const outage = app.db.outage();
    if (outage) throw outage;
    if (signal.aborted || isConnectionLoss(error)) await leaveStep(app.db, step, 'pending');
    else await finish(app, step, { status: 'failed', record: giveUp(app, step, error) });
  } finally {
    lease.stop();
  }
  return true;
}
