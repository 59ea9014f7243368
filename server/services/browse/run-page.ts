import type { FileOutcome } from '@/server/domain/reviews/change';
import { acceptedAttempt } from '@/server/domain/runs/accepted-attempt';
import { maskSecrets } from '@/server/formats/secrets';
import { decodeLines } from '@/server/git/files/decode-source';
import type { App } from '@/server/services/app';
import { acceptableAttempts } from '@/server/services/runs/accept-attempt';
import { loadRunContents } from '@/server/services/runs/run-contents';
import {
  openTopic,
  type ShownFinding,
  type TopicBrief,
} from '@/server/services/topics/show-findings';
import { failedInReview } from '@/server/services/triage/waive-run';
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
  topic: TopicBrief;
  findings: ShownFinding[];
  /** Findings of earlier runs that this one did not look at again, where they are now. */
  carried: ShownFinding[];
  tasks: Omit<Task, 'finding'>[];
  attempts: ShownAttempt[];
  /** The number of the last attempt that added to the fix that stands. */
  acceptedAttempt: number | null;
  /** The numbers of the attempts that a person may accept in spite of their objections. */
  acceptableAttempts: number[];
  /** It is the review that failed, so a waiver need waive no finding. */
  failedInReview: boolean;
  files: FileOutcome[];
  steps: (Step & { spans: Span[] })[];
}

function showPatch(patch: Uint8Array): Promise<string> {
  return maskSecrets(decodeLines(Buffer.from(patch)));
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
  const { brief, show } = await openTopic(app.db, loaded.run);
  return {
    ...loaded,
    topic: brief,
    findings: loaded.findings.map(show),
    carried: loaded.carried.map(show),
    acceptedAttempt: acceptedAttempt(loaded.attempts, loaded.tasks)?.number ?? null,
    acceptableAttempts: acceptableAttempts(loaded).map(({ number }) => number),
    failedInReview: await failedInReview(app.db, loaded.run),
    tasks: loaded.tasks.map(({ finding: _finding, ...task }) => task),
    attempts: await Promise.all(loaded.attempts.map(showAttempt)),
    steps: await stepsOfRun(app.db, runId),
  };
}
