import { compareFindings, type FindingChanges } from '@/server/domain/findings/compare-findings';
import type { FileOutcome } from '@/server/domain/reviews/change';
import type { App } from '@/server/services/app';
import {
  openTopic,
  type ShownFinding,
  type TopicBrief,
} from '@/server/services/topics/show-findings';
import { tasksOfRun, tasksHandedOn, type Task } from '@/server/store/findings/tasks';
import { getRepository, type Repository } from '@/server/store/repositories';
import {
  findingsOfReview,
  getReview,
  neighboursOfReview,
  versionsOfReview,
  type ReviewNeighbours,
} from '@/server/store/reviews/review-history';
import type { Review } from '@/server/store/reviews/reviews';
import { filesOfRun } from '@/server/store/runs/run-files';
import { getRun, type Run } from '@/server/store/runs/runs';

export interface ReviewDetail {
  review: Review;
  run: Run;
  repository: Repository;
  topic: TopicBrief;
  findings: ShownFinding[];
  tasks: Omit<Task, 'finding'>[];
  files: FileOutcome[];
  versions: Awaited<ReturnType<typeof versionsOfReview>>;
  neighbours: ReviewNeighbours;
}

export async function showReview({ db }: App, reviewId: string): Promise<ReviewDetail> {
  const review = await getReview(db, reviewId);
  const [run, repository, findings, own, handedOn, files, versions, neighbours] = await Promise.all(
    [
      getRun(db, review.runId),
      getRepository(db, review.repositoryId),
      findingsOfReview(db, reviewId),
      tasksOfRun(db, review.runId),
      tasksHandedOn(db, review.runId),
      filesOfRun(db, review.runId),
      versionsOfReview(db, reviewId),
      neighboursOfReview(db, review),
    ],
  );
  const tasks = [...own, ...handedOn].flatMap(({ finding, ...task }) =>
    finding.reviewId === reviewId ? [task] : [],
  );
  const { brief: topic, show } = await openTopic(db, run);
  return {
    review,
    run,
    repository,
    topic,
    findings: findings.map(show),
    tasks,
    files,
    versions,
    neighbours,
  };
}

export async function compareReviews(
  { db }: App,
  ids: { earlier: string; later: string },
): Promise<FindingChanges<ShownFinding>> {
  const [earlier, later] = await Promise.all([
    findingsOfReview(db, ids.earlier),
    findingsOfReview(db, ids.later),
  ]);
  const { runId } = await getReview(db, ids.later);
  const { show } = await openTopic(db, await getRun(db, runId));
  return compareFindings(earlier.map(show), later.map(show));
}
