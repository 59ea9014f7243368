import type { ProtocolMessage } from '@/server/domain/runs/protocol';
import type { RunState } from '@/server/domain/runs/state-machine';
import { announceChanges } from '@/server/store/database/changes';
import type { Store } from '@/server/store/database/database';
import { fromJson, toJson } from '@/server/store/database/storable';
import type { RunEvent as EventRow } from '@/server/store/generated/client';

export type RunEvent = Omit<EventRow, 'message'> & { message: ProtocolMessage | null };

export type NewEvent = { actor: string; text: string } & (
  | { kind: 'transition'; fromState: RunState | null; toState: RunState }
  | { kind: 'decision' | 'activity' }
  | { kind: 'message'; message: ProtocolMessage }
);

export function messageEvent(message: ProtocolMessage): NewEvent {
  return { kind: 'message', actor: 'fixpoint', text: message.message_type, message };
}

export function triggeredEvent(
  run: { trigger: string; sessionId: string | null },
  files: string[],
): NewEvent {
  return messageEvent({
    message_type: 'REVIEW_TRIGGERED',
    trigger: run.trigger,
    session_id: run.sessionId,
    files_modified: files,
  });
}

/** Appends to the logs of any number of runs, with the same few statements. */
export async function appendToLogs(tx: Store, logs: Map<string, NewEvent[]>): Promise<void> {
  const amounts = [...logs.values()].map((events) => events.length);
  const runs = await tx.sql.$queryRaw<{ id: string; before: number }[]>`
    UPDATE "Run" r SET "lastEvent" = "lastEvent" + added.amount
    FROM unnest(${[...logs.keys()]}::text[], ${amounts}::int[]) AS added(id, amount)
    WHERE r.id = added.id RETURNING r.id, r."lastEvent" - added.amount AS before`;
  await tx.sql.runEvent.createMany({
    data: runs.flatMap(({ id: runId, before }) =>
      (logs.get(runId) ?? []).map((event, index) => ({
        ...event,
        runId,
        number: before + 1 + index,
        message: event.kind === 'message' ? toJson(event.message) : undefined,
      })),
    ),
  });
  await announceChanges(
    tx.sql,
    [...logs].map(([runId, events]) => {
      const moved = events.some(({ kind }) => kind === 'transition' || kind === 'decision');
      return { runId, kind: moved ? 'state' : 'activity' };
    }),
  );
}

export function appendEvents(tx: Store, runId: string, events: NewEvent[]): Promise<void> {
  return appendToLogs(tx, new Map([[runId, events]]));
}

export async function eventsAfter(store: Store, runId: string, after: number): Promise<RunEvent[]> {
  const rows = await store.sql.runEvent.findMany({
    where: { runId, number: { gt: after } },
    orderBy: { number: 'asc' },
  });
  return rows.map((row) => ({ ...row, message: fromJson(row.message) }));
}
