import type { App } from '@/server/services/app';
import type { RunChange } from '@/server/store/database/changes';

/** A notification can be lost, so nobody waits for one longer than this. */
const POLL_MS = 1000;

/**
 * Resolves at the next matching change, or soon anyway. Call it before reading, and await it
 * after, so that a change in between is not missed.
 */
export function nextChange(
  app: App,
  matches: (change: RunChange) => boolean,
  signal?: AbortSignal,
): Promise<void> {
  return new Promise((resolve) => {
    const done = (): void => {
      clearTimeout(timer);
      unsubscribe();
      signal?.removeEventListener('abort', done);
      resolve();
    };
    const timer = setTimeout(done, POLL_MS);
    const unsubscribe = app.db.changes.subscribe((change) => {
      if (matches(change)) done();
    });
    signal?.addEventListener('abort', done);
  });
}
