import type { FileOutcome } from '@/server/domain/reviews/change';
import { maskSecrets } from '@/server/formats/secrets';
import type { App } from '@/server/services/app';
import { loadRunContents } from '@/server/services/runs/run-contents';
import type { Finding } from '@/server/store/findings/findings';
import type { Task } from '@/server/store/findings/tasks';
import type { Repository } from '@/server/store/repositories';
import type { Review } from '@/server/store/reviews/reviews';
import type { Attempt, AttemptGroup } from '@/server/store/runs/attempts';
import type { Run } from '@/server/store/runs/runs';
import { stepsOfRun, type Span, type Step } from '@/server/store/runs/steps';

type ShownAttempt = Omit<Attempt, 'groups' | 'keptPatch'> & {
  keptPatch: string | null;
  groups: (Omit<AttemptGroup, 'patch'> & { patch: string })[];
};

export interface RunDetail {
  run: Run;
  repository: Repository;
  reviews: Review[];
  findings: Finding[];
  tasks: Omit<Task, 'finding'>[];
  attempts: ShownAttempt[];
  files: FileOutcome[];
  steps: (Step & { spans: Span[] })[];
}

function showPatch(patch: Uint8Array): Promise<string> {
  return maskSecrets(Buffer.from(patch).toString());
}

export async function showAttempt(attempt: Attempt): Promise<ShownAttempt> {
  return {
    ...attempt,
    keptPatch: attempt.keptPatch?.length ? await showPatch(attempt.keptPatch) : null,
    groups: await Promise.all(
      attempt.groups.map(async (group) => ({ ...group, patch: await showPatch(group.patch) })),
    ),
  };
}

/** Everything that a run's page shows, with secrets masked in the patches. */
export async function showRun(app: App, runId: string): Promise<RunDetail> {
  const loaded = await loadRunContents(app.db, runId);
  return {
    ...loaded,
    tasks: loaded.tasks.map(({ finding: _finding, ...task }) => task),
    attempts: await Promise.all(loaded.attempts.map(showAttempt)),
    steps: await stepsOfRun(app.db, runId),
  };
}
