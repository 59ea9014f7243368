import type { App } from '@/server/services/app';
import { requeueIdleSteps, unfinishedStep } from '@/server/store/runs/steps';
import { sweepScratch } from './scratch';

const LANES_OF = { server: ['steps', 'server-steps'], worker: ['steps'] } as const;

/** A worker may be on another host than the repositories. The server has the last word. */
export type RunnerRole = keyof typeof LANES_OF;

/** The ids of up to `most` waiting steps. */
export async function takeSteps(app: App, role: RunnerRole, most: number): Promise<string[]> {
  const taken: string[] = [];
  for (const lane of LANES_OF[role]) {
    if (taken.length < most) taken.push(...(await app.db.queue.take(most - taken.length, lane)));
  }
  return taken;
}

export function leaveToServer(app: App, stepId: string): Promise<void> {
  return app.db.queue.send(app.db.sql, stepId, 'server-steps');
}

/** Picks up after dead workers. `mine` are the steps that this process runs. */
export async function recoverLostSteps(
  app: App,
  mine: { has(stepId: string): boolean },
): Promise<void> {
  await requeueIdleSteps(app.db);
  await sweepScratch(app, mine);
}

export async function nextStepOf(app: App, runId: string): Promise<string | null> {
  return (await unfinishedStep(app.db, runId))?.id ?? null;
}
