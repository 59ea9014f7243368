import { FixpointError } from '@/server/domain/errors';
import type { ProtocolMessage } from '@/server/domain/runs/protocol';
import {
  nextState,
  STEP_ON_ENTRY,
  TRANSITIONS,
  type RunState,
  type TransitionName,
} from '@/server/domain/runs/state-machine';
import type { Store } from '@/server/store/database/database';
import { appendEvents, messageEvent, type NewEvent } from './events';
import { updateRun, type Run, type RunFields } from './runs';
import { cancelSteps, enqueueStep } from './steps';

export interface Move {
  transition: TransitionName;
  actor: string;
  reason?: string;
  fields?: RunFields;
}

function messageOnEntering(state: RunState, reason: string): ProtocolMessage | null {
  if (state === 'complete') return { message_type: 'TASK_COMPLETE', reason };
  if (state === 'escalated') return { message_type: 'ESCALATION_REQUIRED', reason };
  if (state === 'failed') return { message_type: 'ERROR', error: reason };
  return null;
}

/** Throws unless the table allows the transition from the run's state. */
export function requireTransition(run: Run, transition: TransitionName): RunState {
  const state = nextState(run.state, transition);
  if (state) return state;
  const allowed = TRANSITIONS[transition].from.join(' or ');
  throw new FixpointError(
    'conflict',
    `Run ${run.id} is ${run.state}, and this needs a run that is ${allowed}. Nothing was changed.`,
  );
}

/** The only way a run changes state: the state, its event and the next job, in one transaction. */
export async function moveRun(tx: Store, locked: Run, move: Move): Promise<Run> {
  const { transition, actor, reason = TRANSITIONS[transition].label } = move;
  const state = requireTransition(locked, transition);
  const problem = state === 'failed' || state === 'escalated' ? reason : null;
  const run = await updateRun(tx, locked.id, {
    ...move.fields,
    state,
    stateSince: new Date(),
    problem,
    handBranch: null,
  });

  const events: NewEvent[] = [
    { kind: 'transition', actor, text: reason, fromState: locked.state, toState: state },
  ];
  const message = messageOnEntering(state, reason);
  await appendEvents(tx, run.id, message ? [...events, messageEvent(message)] : events);

  // The checks that run before an approval end with the wait for it.
  const endsWait = locked.state === 'awaiting_approval';
  if (endsWait || state === 'cancelled' || state === 'superseded') await cancelSteps(tx, run.id);
  const kind = STEP_ON_ENTRY[state];
  if (kind) await enqueueStep(tx, { runId: run.id, kind, actor });
  return run;
}

/** Records a decision that leaves the run in its state. */
export async function recordDecision(
  tx: Store,
  locked: Run,
  decision: { actor: string; text: string; fields?: RunFields },
): Promise<Run> {
  const { actor, text, fields = {} } = decision;
  await appendEvents(tx, locked.id, [{ kind: 'decision', actor, text }]);
  return updateRun(tx, locked.id, fields);
}
