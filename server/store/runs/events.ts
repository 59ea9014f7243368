import type { ProtocolMessage } from '@/server/domain/runs/protocol';
import type { RunState } from '@/server/domain/runs/state-machine';
import { announceChange } from '@/server/store/database/changes';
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

export async function appendEvents(tx: Store, runId: string, events: NewEvent[]): Promise<void> {
  const { lastEvent } = await tx.sql.run.update({
    where: { id: runId },
    data: { lastEvent: { increment: events.length } },
    select: { lastEvent: true },
  });
  await tx.sql.runEvent.createMany({
    data: events.map((event, index) => ({
      ...event,
      runId,
      number: lastEvent - events.length + 1 + index,
      message: event.kind === 'message' ? toJson(event.message) : undefined,
    })),
  });
  const moved = events.some(({ kind }) => kind === 'transition' || kind === 'decision');
  await announceChange(tx.sql, { runId, kind: moved ? 'state' : 'activity' });
}

export async function eventsAfter(store: Store, runId: string, after: number): Promise<RunEvent[]> {
  const rows = await store.sql.runEvent.findMany({
    where: { runId, number: { gt: after } },
    orderBy: { number: 'asc' },
  });
  return rows.map((row) => ({ ...row, message: fromJson(row.message) }));
}
