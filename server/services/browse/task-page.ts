import type { AttemptOutcome, TaskVerdict } from '@/server/domain/runs/proof';
import type { App } from '@/server/services/app';
import {
  openTopic,
  type ShownFinding,
  type TopicBrief,
} from '@/server/services/topics/show-findings';
import { getTask, type Task } from '@/server/store/findings/tasks';
import { getRepository, type Repository } from '@/server/store/repositories';
import { getReview } from '@/server/store/reviews/review-history';
import { attemptsOfRun } from '@/server/store/runs/attempts';
import { getRun, type Run } from '@/server/store/runs/runs';
import { showAttempt } from './run-page';

interface TaskAttempt {
  number: number;
  createdAt: Date;
  fixer: string;
  /** Null until the attempt is verified. */
  outcome: AttemptOutcome | null;
  reasons: string[];
  verdict: TaskVerdict | null;
  patch: string;
}

export interface TaskDetail {
  task: Task & { finding: ShownFinding };
  topic: TopicBrief;
  run: Run;
  repository: Repository;
  reviewKey: string;
  attempts: TaskAttempt[];
}

async function attemptsOfTask({ db }: App, task: Task): Promise<TaskAttempt[]> {
  const attempts = await Promise.all((await attemptsOfRun(db, task.runId)).map(showAttempt));
  return attempts.flatMap(({ number, createdAt, groups }) =>
    groups
      .filter(({ taskIds }) => taskIds.includes(task.key))
      .map(({ fixer, outcome, reasons, proof, patch }) => {
        const verdict = proof?.verdicts.find(({ taskId }) => taskId === task.key) ?? null;
        return { number, createdAt, fixer, outcome, reasons, verdict, patch };
      }),
  );
}

export async function showTask(app: App, taskId: string): Promise<TaskDetail> {
  const task = await getTask(app.db, taskId);
  const [run, repository, review, attempts] = await Promise.all([
    getRun(app.db, task.runId),
    getRepository(app.db, task.repositoryId),
    getReview(app.db, task.finding.reviewId),
    attemptsOfTask(app, task),
  ]);
  const { brief: topic, show } = await openTopic(app.db, run);
  return {
    task: { ...task, finding: show(task.finding) },
    topic,
    run,
    repository,
    reviewKey: review.key,
    attempts,
  };
}
