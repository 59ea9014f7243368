import type { App } from '@/server/services/app';
import { LEASE_SECONDS, renewLease, type Step } from '@/server/store/runs/steps';

const HEARTBEAT_MS = (LEASE_SECONDS * 1000) / 15;

export interface HeldLease {
  /** Aborts when the step is cancelled or taken over. */
  lost: AbortSignal;
  stop(): void;
}

export function holdLease(app: App, step: Step): HeldLease {
  const lost = new AbortController();

  async function renew(): Promise<void> {
    try {
      if (!(await renewLease(app.db, step))) lost.abort(new Error('The step was taken away.'));
    } catch (err) {
      // The work goes on: if the lease runs out meanwhile, its result is refused.
      app.log.warn({ runId: step.runId, err }, 'heartbeat failed');
    }
  }

  const timer = setInterval(() => void renew(), HEARTBEAT_MS);
  const unsubscribe = app.db.changes.subscribe(({ runId, kind }) => {
    if (runId === step.runId && kind === 'state') void renew();
  });
  return {
    lost: lost.signal,
    stop() {
      clearInterval(timer);
      unsubscribe();
    },
  };
}
