import type { ReviewDocument } from '@/server/domain/reviews/review-document';
import type { RunState } from '@/server/domain/runs/state-machine';
import type { Store } from '@/server/store/database/database';
import { lastImportedRun } from '@/server/store/import/import-lookups';
import { reviewsOfRun } from '@/server/store/reviews/reviews';
import { countAttempts } from '@/server/store/runs/attempts';
import { appendEvents } from '@/server/store/runs/events';
import { insertRun, lockRun, type Run } from '@/server/store/runs/runs';
import { newRun } from './describe-run';
import type { CommitPlan } from './plan-commits';

const BUSY_STATES: RunState[] = ['queued', 'fixing', 'verifying'];

/** No fixer has worked on it, so its findings can still change. */
export async function isUntouched(tx: Store, run: Run): Promise<boolean> {
  return !BUSY_STATES.includes(run.state) && (await countAttempts(tx, run.id)) === 0;
}

async function canJoin(tx: Store, run: Run, document: ReviewDocument): Promise<boolean> {
  const reviews = await reviewsOfRun(tx, run.id);
  if (reviews.some(({ type }) => type === document.review_type)) return false;
  if (document.status === 'superseded') return isUntouched(tx, run);
  const isOver = run.state === 'cancelled' || run.state === 'superseded' || run.supersededById;
  // A complete run cannot become a failed one, which an unfinished review would make it.
  const wouldFail = run.state === 'complete' && document.status !== 'completed';
  return !isOver && !wouldFail && isUntouched(tx, run);
}

/** The imported run of the same commit if the review fits into it, else a new one. */
export async function chooseRun(
  tx: Store,
  { plan, actor }: { plan: CommitPlan; actor: string },
  document: ReviewDocument,
): Promise<Run> {
  const { repository, branch, place } = plan;
  const commits = [place.commit, document.commit];
  const last = await lastImportedRun(tx, { repositoryId: repository.id, branch, commits });
  const locked = last && (await lockRun(tx, last));
  if (locked && (await canJoin(tx, locked, document))) return locked;

  const { fields, events } = newRun(plan, document, actor);
  const run = await insertRun(tx, fields);
  await appendEvents(tx, run.id, events);
  return run;
}
