import type { App } from '@/server/services/app';
import { nextChange } from '@/server/services/live/next-change';
import { executeStep } from '@/server/services/steps/execute-step';
import { sweepScratch } from '@/server/services/steps/scratch';
import { unfinishedStep } from '@/server/store/runs/steps';

/**
 * Takes one run as far as it goes without a person. A command with no server uses this instead of
 * the queue, so that it never starts work on other runs that it would not stay to finish.
 */
export async function workOnRun(app: App, runId: string, stop: AbortSignal): Promise<void> {
  await sweepScratch(app, new Set());
  while (!stop.aborted) {
    const step = await unfinishedStep(app.db, runId);
    if (!step) return;
    const executed = await executeStep(app, step.id, stop);
    if (!executed) await nextChange(app, (change) => change.runId === runId, stop);
  }
}
