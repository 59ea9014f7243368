import pLimit from 'p-limit';
import { FixpointError } from '@/server/domain/errors';
import { logFile } from '@/server/platform/log-file';
import { startWatchdog } from '@/server/platform/watchdog';
import type { App } from '@/server/services/app';
import { countTrial, lastOpenSpan, type Step } from '@/server/store/runs/steps';

/** A process that dies takes all its steps with it, so the first deaths say nothing of any one. */
const DEATHS_BEFORE_TRIAL = 2;
const MOST_TRIALS = 4;
const HUNG_SECONDS = 60;

/** So that a step that ends its process does not convict the others that it took with it. */
const alone = pLimit(1);

async function conviction(app: App, step: Step): Promise<FixpointError> {
  const span = await lastOpenSpan(app.db, step.id);
  return new FixpointError(
    'unavailable',
    `Fixpoint's process died or hung ${step.takeovers} times during this ${step.kind} step` +
      `${span ? `, last in "${span.name}"` : ''}, so the step was not started again. ` +
      "fixpoint.log tells of a hang, and the system's log of a lack of memory. Mend that, then retry.",
  );
}

async function watched<T>(app: App, { runId, kind }: Step, work: () => Promise<T>): Promise<T> {
  const msg = `the process has hung for ${HUNG_SECONDS} seconds, and ends itself`;
  const stop = startWatchdog({
    seconds: HUNG_SECONDS,
    logFile: logFile(app.env),
    entry: { pid: process.pid, runId, step: kind, msg },
  });
  return work().finally(stop);
}

/** Does a step's work, with more care the more processes have died during it. */
export async function withSuspicion<T>(
  app: App,
  { step, signal }: { step: Step; signal: AbortSignal },
  work: () => Promise<T>,
): Promise<T> {
  if (step.takeovers === 0) return work();
  if (step.takeovers < DEATHS_BEFORE_TRIAL) return watched(app, step, work);
  if (step.trials >= MOST_TRIALS) throw await conviction(app, step);
  return alone(async () => {
    signal.throwIfAborted();
    await countTrial(app.db, step, 1);
    try {
      return await watched(app, step, work);
    } catch (error) {
      // The process lives, as after SIGTERM. If the database is away, the trial still counts.
      await countTrial(app.db, step, -1).catch(() => {});
      throw error;
    }
  });
}
