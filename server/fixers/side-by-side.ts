import pLimit from 'p-limit';
import type { WorkContext } from '@/server/agents/work-context';

/**
 * Works on up to `max_concurrency` items at once. The first failure stops the others, and is
 * thrown only once they have ended, so that no process or worktree outlives the step.
 */
export async function sideBySide<Item, Result>(
  context: WorkContext,
  items: Item[],
  work: (context: WorkContext, item: Item) => Promise<Result>,
): Promise<Result[]> {
  const failure = new AbortController();
  const signal = AbortSignal.any([context.signal, failure.signal]);
  const limit = pLimit(context.config.max_concurrency);
  const running = items.map((item) =>
    limit(async () => {
      try {
        signal.throwIfAborted();
        return await work({ ...context, signal }, item);
      } catch (error) {
        failure.abort(error);
        throw error;
      }
    }),
  );
  await Promise.allSettled(running);
  signal.throwIfAborted();
  return Promise.all(running);
}
