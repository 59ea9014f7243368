import { whereItIsNow } from '@/server/domain/findings/finding';
import type { FileOutcome } from '@/server/domain/reviews/change';
import { compareNumbered } from '@/server/domain/words';
import type { Store } from '@/server/store/database/database';
import { findingsOfRun, type Finding } from '@/server/store/findings/findings';
import { tasksOfRun, tasksHandedOn, type Task } from '@/server/store/findings/tasks';
import { getRepository, type Repository } from '@/server/store/repositories';
import { reviewsOfRun, type Review } from '@/server/store/reviews/reviews';
import { attemptsOfRun, type Attempt } from '@/server/store/runs/attempts';
import { filesOfRun } from '@/server/store/runs/run-files';
import { getRun, type Run } from '@/server/store/runs/runs';
import { currentFindings } from '@/server/store/topics/topic-findings';
import { getTopic } from '@/server/store/topics/topics';

export interface LoadedRun {
  run: Run;
  repository: Repository;
  reviews: Review[];
  findings: Finding[];
  /** If the run speaks for its topic: the findings of earlier runs that still stand, where they are now. */
  carried: Finding[];
  /** Those that it answers for, and those of its own findings that a later run took over. */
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
  const [topic, handedOn] = await Promise.all([
    getTopic(store, run.topicId),
    tasksHandedOn(store, runId),
  ]);
  const current = topic.runId === runId ? await currentFindings(store, topic.id) : [];
  const carried = current
    .filter((finding) => finding.runId !== runId && finding.status !== 'filtered')
    .filter((finding) => finding.status !== 'resolved' || finding.resolvedBy === runId)
    .map(({ task: _task, ...finding }) => whereItIsNow(finding));
  const allTasks = [...tasks, ...handedOn].sort((a, b) => compareNumbered(a.key, b.key));
  return { run, repository, reviews, findings, carried, tasks: allTasks, attempts, files };
}
