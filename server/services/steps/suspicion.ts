import pLimit from 'p-limit';
import { FixpointError } from '@/server/domain/errors';
import type { App } from '@/server/services/app';
import { failOpenSpans, saveTrials, type Step } from '@/server/store/runs/steps';

/** A process that dies takes all its steps with it, so the first deaths say nothing of any one. */
const DEATHS_BEFORE_TRIAL = 2;
const MOST_TRIALS = 4;
const MOST_DEATHS_EXCUSED = 10;

/** So that a step that ends its process does not convict the others that it took with it. */
const alone = pLimit(1);

/** Kills from outside land anywhere in a step, so a death in a new place starts the count again. */
async function recordDeath(app: App, step: Step): Promise<Pick<Step, 'trials' | 'diedIn'>> {
  const diedIn = (await failOpenSpans(app.db, step.id)).join(', ') || step.diedIn;
  const startsAgain = diedIn !== step.diedIn && step.takeovers <= MOST_DEATHS_EXCUSED;
  const record = { diedIn, trials: startsAgain ? Math.min(step.trials, 1) : step.trials };
  await saveTrials(app.db, step, record);
  return record;
}

function conviction({ takeovers, kind }: Step, diedIn: string | null): FixpointError {
  return new FixpointError(
    'unavailable',
    `Fixpoint's process died or hung ${takeovers} times during this ${kind} step` +
      `${diedIn ? `, last in "${diedIn}"` : ''}, so the step was not started again. ` +
      "Look for a hang in fixpoint.log, and for a lack of memory in the system's log. Then retry.",
  );
}

/** Does a step's work, with more care the more processes have died during it. */
export async function withSuspicion<T>(
  app: App,
  { step, signal }: { step: Step; signal: AbortSignal },
  work: () => Promise<T>,
): Promise<T> {
  if (step.takeovers === 0) return work();
  const record = await recordDeath(app, step);
  if (step.takeovers < DEATHS_BEFORE_TRIAL) return work();
  if (record.trials >= MOST_TRIALS) throw conviction(step, record.diedIn);
  return alone(async () => {
    signal.throwIfAborted();
    await saveTrials(app.db, step, { ...record, trials: record.trials + 1 });
    try {
      return await work();
    } catch (error) {
      // The process lives, as after SIGTERM. If the database is away, the trial still counts.
      await saveTrials(app.db, step, record).catch(() => {});
      throw error;
    }
  });
}
