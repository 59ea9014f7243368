import {
  besidesTasks,
  describeOldFailures,
  type OldFailures,
} from '@/server/domain/runs/old-failures';
import { count } from '@/server/domain/words';
import { findOldFailures } from '@/server/fixers/find-old-failures';
import { appendEvents } from '@/server/store/runs/events';
import { setOldFailures } from '@/server/store/runs/runs';
import { loadFixJob } from './load-fix-job';
import { SYSTEM, type RecordResult, type StepInput } from './step-work';

function record(found: OldFailures): RecordResult {
  const why = found.status === 'unknown' ? ` ${found.reason}` : '';
  const text = describeOldFailures(found) + why;
  return async (tx, run) => {
    await setOldFailures(tx, run.id, found);
    await appendEvents(tx, run.id, [{ kind: 'decision', actor: SYSTEM, text }]);
  };
}

/** Checks that could not be run leave the run as it is: a person can still approve it. */
export function recordUnchecked(reason: string): RecordResult {
  return (tx, run) => record({ commit: run.fixStart, status: 'unknown', reason })(tx, run);
}

/** Finds what already fails, while the run awaits approval. A person who asks has no budget. */
export async function checkStep({ app, run, step, context }: StepInput): Promise<RecordResult> {
  const { job } = await loadFixJob(app.db, run);
  const check = async (signal: AbortSignal): Promise<RecordResult> => {
    const found = await findOldFailures({ ...context, signal }, job);
    return record(besidesTasks(found, [...job.tasks, ...job.unapproved]));
  };
  if (step.actor !== SYSTEM) return check(context.signal);
  const seconds = run.settings.run_tests.budget_seconds;
  const budget = AbortSignal.timeout(seconds * 1000);
  try {
    return await check(AbortSignal.any([context.signal, budget]));
  } catch (error) {
    if (!budget.aborted) throw error;
    return recordUnchecked(
      `The checks were stopped after ${count(seconds, 'second')} (run_tests.budget_seconds).`,
    );
  }
}
