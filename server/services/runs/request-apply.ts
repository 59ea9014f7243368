import type { App } from '@/server/services/app';
import type { Store } from '@/server/store/database/database';
import { recordDecision, requireTransition } from '@/server/store/runs/move-run';
import type { Run } from '@/server/store/runs/runs';
import { enqueueStep, unfinishedStep } from '@/server/store/runs/steps';
import { underRunLock, type RunRef } from './under-run-lock';

/** Apply is a step of its own, because a branch that moved has to be checked again. */
export async function queueApply(tx: Store, locked: Run, actor: string): Promise<void> {
  requireTransition(locked, 'apply');
  if (await unfinishedStep(tx, locked.id)) return;
  await recordDecision(tx, locked, { actor, text: 'asked to apply', fields: { problem: null } });
  await enqueueStep(tx, { runId: locked.id, kind: 'apply', actor });
}

export function requestApply(app: App, actor: string, ref: RunRef): Promise<Run> {
  return underRunLock(app, ref, (tx, run) => queueApply(tx, run, actor));
}
