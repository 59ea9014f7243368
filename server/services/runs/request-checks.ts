import { FixpointError } from '@/server/domain/errors';
import { runsTests } from '@/server/domain/settings/config';
import type { App } from '@/server/services/app';
import { locateImportedRun } from '@/server/services/import/locate-commit';
import { resolveFixConfig } from '@/server/services/settings/resolve-config';
import { SYSTEM } from '@/server/services/steps/step-work';
import type { Store } from '@/server/store/database/database';
import { deleteCache } from '@/server/store/reviews/cache';
import { recordDecision, requireTransition } from '@/server/store/runs/move-run';
import { getRun, type Run } from '@/server/store/runs/runs';
import { enqueueStep, unfinishedStep } from '@/server/store/runs/steps';
import { keysOfRun } from '@/server/workspace/tests/remembered-runs';
import { underRunLock, type RunRef } from './under-run-lock';

/** A failure may come from the machine, so a person who tries again has the checks run again. */
export function forgetOldFailures(store: Store, run: Run): Promise<void> {
  return deleteCache(store, run.repositoryId, keysOfRun(run.id));
}

/** Runs the checks before anyone has approved, where the settings let a review run tests. */
export async function queueChecksIfAllowed(tx: Store, waiting: Run): Promise<void> {
  const { settings } = waiting;
  // An agent waits for the review of its own work, and must not wait for this as well.
  if (settings.checks.length === 0 || waiting.sessionId !== null) return;
  if (runsTests(settings))
    await enqueueStep(tx, { runId: waiting.id, kind: 'check', actor: SYSTEM });
}

/** Runs today's checks on the code that awaits approval, as approving it would. */
export async function requestChecks(app: App, actor: string, ref: RunRef): Promise<Run> {
  const run = await getRun(app.db, ref.runId);
  const found = await locateImportedRun(run);
  const { config: settings } = await resolveFixConfig(app, { ...run, ...found });
  return underRunLock(app, ref, async (tx, locked) => {
    requireTransition(locked, 'approve');
    if (settings.checks.length === 0) {
      throw new FixpointError('conflict', 'No checks are set. Add them, or trust them, first.');
    }
    if (await unfinishedStep(tx, locked.id)) return;
    await forgetOldFailures(tx, locked);
    const fields = { ...found, settings };
    await recordDecision(tx, locked, { actor, text: 'asked to run the checks', fields });
    await enqueueStep(tx, { runId: locked.id, kind: 'check', actor });
  });
}
