import type { FileOutcome } from '@/server/domain/reviews/change';
import type { Store } from '@/server/store/database/database';
import { findingsOfRun, type Finding } from '@/server/store/findings/findings';
import { tasksOfRun, type Task } from '@/server/store/findings/tasks';
import { getRepository, type Repository } from '@/server/store/repositories';
import { reviewsOfRun, type Review } from '@/server/store/reviews/reviews';
import { attemptsOfRun, type Attempt } from '@/server/store/runs/attempts';
import { filesOfRun } from '@/server/store/runs/run-files';
import { getRun, type Run } from '@/server/store/runs/runs';

export interface LoadedRun {
  run: Run;
  repository: Repository;
  reviews: Review[];
  findings: Finding[];
  tasks: Task[];
  attempts: Attempt[];
  files: FileOutcome[];
}

/** A run with all that hangs from it. Patches are raw: mask them before they are shown. */
export async function loadRunContents(store: Store, runId: string): Promise<LoadedRun> {
  const run = await getRun(store, runId);
  const [repository, reviews, findings, tasks, attempts, files] = await Promise.all([
    getRepository(store, run.repositoryId),
    reviewsOfRun(store, runId),
    findingsOfRun(store, runId),
    tasksOfRun(store, runId),
    attemptsOfRun(store, runId),
    filesOfRun(store, runId),
  ]);
  return { run, repository, reviews, findings, tasks, attempts, files };
}
