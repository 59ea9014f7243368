import type { App } from '@/server/services/app';
import { eventsAfter, type RunEvent } from '@/server/store/runs/events';
import { getRun } from '@/server/store/runs/runs';
import { unfinishedStep } from '@/server/store/runs/steps';
import { nextChange } from './next-change';

export interface EventCursor {
  runId: string;
  /** The number of the last event already seen. */
  after: number;
}

/** Every event after the cursor, in order and once each, until the signal aborts. */
export async function* followRun(
  app: App,
  cursor: EventCursor,
  signal?: AbortSignal,
): AsyncGenerator<RunEvent> {
  const { runId } = cursor;
  let { after } = cursor;
  await getRun(app.db, runId);
  while (!signal?.aborted) {
    const changed = nextChange(app, (change) => change.runId === runId, signal);
    for (const event of await eventsAfter(app.db, runId, after)) {
      after = event.number;
      yield event;
    }
    await changed;
  }
}

/** One long poll. `busy` is false once the run needs a person or has ended. */
export async function pollRun(
  app: App,
  { runId, after }: EventCursor,
): Promise<{ events: RunEvent[]; busy: boolean }> {
  const answered = new AbortController();
  const changed = nextChange(app, (change) => change.runId === runId, answered.signal);
  const read = async (): Promise<{ events: RunEvent[]; busy: boolean }> => ({
    busy: (await unfinishedStep(app.db, runId)) !== null,
    events: await eventsAfter(app.db, runId, after),
  });
  try {
    const now = await read();
    if (!now.busy || now.events.length > 0) return now;
    await changed;
    return await read();
  } finally {
    answered.abort();
  }
}

export function readLog(app: App, { runId, after }: EventCursor): Promise<RunEvent[]> {
  return eventsAfter(app.db, runId, after);
}
