import { FixpointError } from '@/server/domain/errors';
import { acceptedAttempt } from '@/server/domain/runs/accepted-attempt';
import type { App } from '@/server/services/app';
import { tasksOfRun } from '@/server/store/findings/tasks';
import { attemptsOfRun } from '@/server/store/runs/attempts';
import type { Download } from './downloads';

/**
 * What a run has had accepted, or what one attempt proposed. Secrets are not masked, since the
 * patch has to apply.
 */
export async function downloadPatch(
  app: App,
  runId: string,
  attempt: number | null,
): Promise<Download> {
  const attempts = await attemptsOfRun(app.db, runId);
  const accepted = acceptedAttempt(attempts, await tasksOfRun(app.db, runId));
  const parts =
    attempt === null
      ? [accepted?.keptPatch ?? Buffer.alloc(0)]
      : (attempts.find(({ number }) => number === attempt)?.groups.map(({ patch }) => patch) ?? []);
  const patch = Buffer.concat(parts);
  const name = `fixpoint-${runId}${attempt === null ? '' : `-attempt-${attempt}`}.patch`;
  if (patch.length > 0) return { name, type: 'text/x-diff', content: patch };
  const which = attempt === null ? 'accepted patch' : `patch in attempt ${attempt}`;
  throw new FixpointError('not_found', `Run ${runId} has no ${which}.`);
}
