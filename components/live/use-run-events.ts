'use client';

import { useEffect, useEffectEvent, useState } from 'react';
import { useTRPCClient, type Outputs } from '@/components/api/trpc';
import { FINISHED_STATES } from '@/server/domain/runs/state-machine';
import { useLock } from './use-lock';

export type RunEvent = Outputs['runs']['log'][number];

/** Not the length of the list: retention leaves gaps among an old run's numbers. */
function lastNumber(events: RunEvent[]): number {
  return events.at(-1)?.number ?? 0;
}

/** Each source starts at a cursor of ours and keeps the order, so only repeats need dropping. */
function extend(known: RunEvent[], arrived: RunEvent[]): RunEvent[] {
  const unseen = arrived.filter(({ number }) => number > lastNumber(known));
  return unseen.length > 0 ? [...known, ...unseen] : known;
}

/**
 * A run's event log, in order and each event once. One tab has it streamed. The others, to spare
 * the browser's six connections, fetch what follows their cursor when the run says it has more.
 */
export function useRunEvents(run: Outputs['runs']['get']['run']): RunEvent[] {
  const { id: runId, lastEvent, state } = run;
  const api = useTRPCClient();
  const [events, setEvents] = useState<RunEvent[]>([]);
  const cursor = useEffectEvent(() => lastNumber(events));
  const streams = useLock('fixpoint-events', events.length > 0 && !FINISHED_STATES.includes(state));

  useEffect(() => {
    if (lastEvent <= cursor()) return;
    api.runs.log.query({ runId, after: cursor() }).then(
      (arrived) => setEvents((known) => extend(known, arrived)),
      // The page already says that the server is away, and its return brings a new `run`.
      () => {},
    );
  }, [api, runId, lastEvent, run]);

  useEffect(() => {
    if (!streams) return undefined;
    const stream = api.runs.events.subscribe(
      { runId, lastEventId: String(cursor()) },
      { onData: ({ data }) => setEvents((known) => extend(known, [data])) },
    );
    return () => stream.unsubscribe();
  }, [api, runId, streams]);

  return events;
}
