import { pick } from '@/server/domain/collections';
import { FixpointError } from '@/server/domain/errors';
import type { Allowance } from '@/server/domain/runs/objections';
import { questionsOf } from '@/server/domain/runs/proof';
import { count, listed } from '@/server/domain/words';
import type { App } from '@/server/services/app';
import { resolveFixConfig } from '@/server/services/settings/resolve-config';
import { stillCounts } from '@/server/services/steps/load-fix-job';
import { tasksOfRun, type Task } from '@/server/store/findings/tasks';
import {
  attemptsOfRun,
  insertAttempt,
  type Attempt,
  type AttemptGroup,
} from '@/server/store/runs/attempts';
import { moveRun, requireTransition } from '@/server/store/runs/move-run';
import { getRun, type Run } from '@/server/store/runs/runs';
import { underRunLock, type RunRef } from './under-run-lock';

interface History {
  run: Run;
  attempts: Attempt[];
  tasks: Task[];
}

function unfixedGroups({ groups }: Attempt, tasks: Task[]): AttemptGroup[] {
  const unfixed = tasks.filter(({ status, fixCommit }) => status === 'in_progress' && !fixCommit);
  return groups.filter(({ taskIds }) =>
    taskIds.every((id) => unfixed.some(({ key }) => key === id)),
  );
}

/** The attempts with a patch that only objections stopped, and that was not judged again since. */
export function acceptableAttempts({ run, attempts, tasks }: History): Attempt[] {
  if (run.state !== 'escalated') return [];
  return attempts.filter((attempt, at) => {
    const later = attempts.slice(at + 1).flatMap(({ groups }) => groups);
    const isAcceptable = ({ proof, patch }: AttemptGroup): boolean =>
      proof?.isAcceptable === true && later.every((other) => Buffer.compare(other.patch, patch));
    return stillCounts(attempt, run) && unfixedGroups(attempt, tasks).some(isAcceptable);
  });
}

function chooseAttempt(history: History, number: number | undefined): Attempt {
  const acceptable = acceptableAttempts(history);
  const chosen = acceptable.findLast((attempt) => attempt.number === (number ?? attempt.number));
  if (chosen) return chosen;
  const choices = listed(acceptable.map((attempt) => `attempt ${attempt.number}`));
  throw new FixpointError(
    'conflict',
    choices
      ? `Attempt ${number} cannot be accepted. You can accept ${choices}.`
      : `Run ${history.run.id} has no attempt that only objections stopped. A broken check, an ` +
          'unresolved finding or a rigged test cannot be accepted: retry with guidance, or waive.',
  );
}

/** Sends an attempt's patches through the gates again, with the objections that they met allowed. */
export async function acceptAttempt(
  app: App,
  actor: string,
  request: RunRef & { reason: string; attempt?: number },
): Promise<Run> {
  const { reason } = request;
  const { config: settings } = await resolveFixConfig(app, await getRun(app.db, request.runId));
  return underRunLock(app, request, async (tx, run) => {
    requireTransition(run, 'accept_objections');
    const [attempts, tasks] = [await attemptsOfRun(tx, run.id), await tasksOfRun(tx, run.id)];
    const chosen = chooseAttempt({ run, attempts, tasks }, request.attempt);
    const groups = unfixedGroups(chosen, tasks);
    const open = questionsOf(groups);
    const allowances = [
      ...chosen.allowances,
      ...open.map(({ kind, file }): Allowance => ({
        how: 'accepted',
        by: actor,
        reason,
        kind,
        file,
      })),
    ];
    const { start, guidance } = chosen;
    const number = attempts.length + 1;
    await insertAttempt(
      tx,
      { runId: run.id, number, start, guidance, allowances },
      groups.map((group) => pick(group, ['taskIds', 'fixer', 'patch', 'note', 'error'])),
    );
    await moveRun(tx, run, {
      transition: 'accept_objections',
      actor,
      reason: `accepted ${count(open.length, 'objection')} to attempt ${chosen.number}: ${reason}`,
      fields: { settings, lastAttempt: run.lastAttempt + 1 },
    });
  });
}
