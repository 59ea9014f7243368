import type { Tone } from '@/components/ui/badge';
import type { Priority } from '@/server/domain/findings/priority';
import { describeCounts } from '@/server/domain/findings/verdict';
import type { RunState } from '@/server/domain/runs/state-machine';
import { count } from '@/server/domain/words';

export interface Standing {
  state: RunState;
  blocking: Record<Priority, number>;
  waived: Record<Priority, number>;
  /** Attempts written so far, and the number of the last one allowed. */
  attempts: number;
  lastAttempt: number;
  acceptedAttempt: number | null;
  problem: string | null;
  supersededById: string | null;
  aReviewerFailed: boolean;
}

function fixAccepted({ acceptedAttempt }: Standing): string {
  return acceptedAttempt ? `Fix accepted on attempt ${acceptedAttempt}` : 'Fix accepted';
}

/** How far a fix has come, or nothing if there is none to speak of. */
export function fixProgress(run: Standing): string {
  const { state, attempts, lastAttempt, acceptedAttempt } = run;
  if (state === 'fixing') return `attempt ${attempts + 1} of ${lastAttempt}`;
  if (state === 'verifying') return `attempt ${attempts} of ${lastAttempt}`;
  if (state === 'escalated' && attempts > 0) return `stopped after ${count(attempts, 'attempt')}`;
  if (state === 'ready_to_apply') return fixAccepted(run).toLowerCase();
  return state === 'complete' && acceptedAttempt
    ? `fix from attempt ${acceptedAttempt} applied`
    : '';
}

function partsOf(run: Standing): string[] {
  const blockers = describeCounts(run.blocking);
  const blocked = `Blocked by ${blockers}`;
  switch (run.state) {
    case 'working':
      return ['Waiting for the agent to finish'];
    case 'queued':
      return ['Waiting for a worker'];
    case 'reviewing':
      return ['Reviewers are at work'];
    case 'awaiting_approval':
    case 'fixing':
    case 'verifying':
    case 'escalated':
      return [blocked, fixProgress(run)];
    case 'ready_to_apply':
      return [run.problem ? 'Apply changed nothing' : fixAccepted(run)];
    case 'failed':
      return [run.problem?.split(/(?<=\.)\s/)[0] ?? 'A step gave up'];
    case 'complete':
      if (run.supersededById) return ['A newer run speaks for the branch', fixProgress(run)];
      return [
        blockers ? blocked : 'Nothing blocks',
        fixProgress(run),
        run.aReviewerFailed ? 'a failed review waived' : '',
      ];
    case 'cancelled':
      return ['Stopped before it finished'];
    case 'superseded':
      return ['A newer run took its place'];
  }
}

/** Where a run stands and what holds it there, such as "Blocked by 1 P0 · attempt 2 of 3". */
export function statusLine(run: Standing): string {
  const waived = describeCounts(run.waived);
  return [...partsOf(run), waived && `${waived} waived`].filter(Boolean).join(' · ');
}

/** A complete run is green only while it speaks for its branch, and nothing was let through. */
export function completeTone(run: Standing): Tone | undefined {
  if (run.state !== 'complete') return undefined;
  if (run.supersededById || describeCounts(run.blocking)) return 'neutral';
  return run.aReviewerFailed || describeCounts(run.waived) ? 'warning' : 'success';
}
