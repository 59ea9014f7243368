import { setMaxListeners } from 'node:events';
import type { App } from '@/server/services/app';
import { nextChange } from '@/server/services/live/next-change';
import { executeStep } from '@/server/services/steps/execute-step';
import { canReachRepository } from '@/server/services/steps/reach-repository';
import {
  leaveToServer,
  recoverLostSteps,
  takeSteps,
  type RunnerRole,
} from '@/server/services/steps/step-queue';

const SWEEP_MS = 5000;

export interface Runner {
  /** Takes no more work, gives running steps `graceMs` to finish, and hands back the rest. */
  stop(graceMs: number): Promise<void>;
}

export interface RunnerOptions {
  /** How many steps to work on at once. */
  slots: number;
  role: RunnerRole;
}

export function startRunner(app: App, { slots, role }: RunnerOptions): Runner {
  const running = new Map<string, Promise<void>>();
  const draining = new AbortController();
  const interrupt = new AbortController();
  setMaxListeners(0, draining.signal, interrupt.signal);
  let lastSweep = 0;
  let wake = (): void => {};

  async function execute(stepId: string): Promise<void> {
    try {
      if (role === 'server' || (await canReachRepository(app, stepId))) {
        await executeStep(app, stepId, interrupt.signal);
      } else {
        await leaveToServer(app, stepId);
      }
    } catch (err) {
      app.log.error({ stepId, err }, 'step lost the database; it resumes when its lease ends');
    } finally {
      running.delete(stepId);
      wake();
    }
  }

  async function takeWork(): Promise<void> {
    if (Date.now() - lastSweep > SWEEP_MS) {
      lastSweep = Date.now();
      await recoverLostSteps(app, running);
    }
    for (const stepId of await takeSteps(app, role, slots - running.size)) {
      if (!running.has(stepId)) running.set(stepId, execute(stepId));
    }
  }

  async function loop(): Promise<void> {
    while (!draining.signal.aborted) {
      const changed = nextChange(app, ({ kind }) => kind === 'state', draining.signal);
      const freed = new Promise<void>((resolve) => (wake = resolve));
      await takeWork().catch((err: unknown) => app.log.warn({ err }, 'the queue is out of reach'));
      await Promise.race([changed, freed]);
    }
  }

  const looping = loop();
  return {
    async stop(graceMs) {
      draining.abort();
      await looping;
      const timer = setTimeout(() => interrupt.abort(), graceMs);
      await Promise.all(running.values());
      clearTimeout(timer);
    },
  };
}
