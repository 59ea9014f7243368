import { PRIORITIES, type Priority } from '@/server/domain/findings/priority';
import type { RunState } from '@/server/domain/runs/state-machine';
import { count } from '@/server/domain/words';

interface Standing {
  state: RunState;
  blocking: Record<Priority, number>;
  /** Attempts written so far, and the number of the last one allowed. */
  attempts: number;
  lastAttempt: number;
  problem: string | null;
}

/** Where a run stands and what holds it there, such as "Blocked by 1 P0 · attempt 2 of 3". */
export function statusLine({ state, blocking, attempts, lastAttempt, problem }: Standing): string {
  const blockers = PRIORITIES.filter((priority) => blocking[priority] > 0)
    .map((priority) => `${blocking[priority]} ${priority}`)
    .join(', ');
  const blocked = `Blocked by ${blockers}`;
  switch (state) {
    case 'working':
      return 'Waiting for the agent to finish';
    case 'queued':
      return 'Waiting for a worker';
    case 'reviewing':
      return 'Reviewers are at work';
    case 'awaiting_approval':
      return blocked;
    case 'fixing':
      return `${blocked} · attempt ${attempts + 1} of ${lastAttempt}`;
    case 'verifying':
      return `${blocked} · attempt ${attempts} of ${lastAttempt}`;
    case 'escalated':
      return attempts > 0 ? `${blocked} · stopped after ${count(attempts, 'attempt')}` : blocked;
    case 'ready_to_apply':
      return problem ? 'Apply changed nothing' : `Fix accepted on attempt ${attempts}`;
    case 'failed':
      return problem?.split(/(?<=\.)\s/)[0] ?? 'A step gave up';
    case 'complete':
      return 'Nothing blocks';
    case 'cancelled':
      return 'Stopped before it finished';
    case 'superseded':
      return 'A newer run took its place';
  }
}
