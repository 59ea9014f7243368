import type { WorkspaceContext } from './context';

/** Gives null if the work has not ended by `stopAt`, and stops it. */
export async function inTime<Context extends WorkspaceContext, T>(
  context: Context,
  stopAt: number | null,
  work: (context: Context) => Promise<T>,
): Promise<T | null> {
  if (stopAt === null) return work(context);
  const limit = AbortSignal.timeout(Math.max(0, Math.round(stopAt - Date.now())));
  try {
    const result = await work({ ...context, signal: AbortSignal.any([context.signal, limit]) });
    // A command that was cut short looks like one that failed.
    return limit.aborted ? null : result;
  } catch (error) {
    context.signal.throwIfAborted();
    if (limit.aborted) return null;
    throw error;
  }
}
