import type { App } from '@/server/services/app';
import { nextChange } from '@/server/services/live/next-change';
import { executeStep } from '@/server/services/steps/execute-step';
import { sweepScratch } from '@/server/services/steps/scratch';
import { nextStepOf } from '@/server/services/steps/step-queue';

/**
 * Takes one run as far as it goes without a person. A command with no server uses this instead of
 * the queue, so that it never starts work on other runs that it would not stay to finish.
 */
export async function workOnRun(app: App, runId: string, stop: AbortSignal): Promise<void> {
  await sweepScratch(app, new Set());
  while (!stop.aborted) {
    const stepId = await nextStepOf(app, runId);
    if (!stepId) return;
    const executed = await executeStep(app, stepId, stop);
    if (!executed) await nextChange(app, (change) => change.runId === runId, stop);
  }
}
