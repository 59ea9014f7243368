import { groupBy } from '@/server/domain/collections';
import { blocks } from '@/server/domain/findings/eligibility';
import { UNFINISHED_STATES } from '@/server/domain/runs/state-machine';
import { count } from '@/server/domain/words';
import type { Store } from '@/server/store/database/database';
import { cancelOpenTasks, countTasks, createTasks } from '@/server/store/findings/tasks';
import { currentReviews } from '@/server/store/import/import-lookups';
import { retireFindings } from '@/server/store/import/imported-reviews';
import { countPendingTasks, openFindingsWithoutTask } from '@/server/store/import/imported-runs';
import { reviewsOfRuns, supersedeReview, type Review } from '@/server/store/reviews/reviews';
import { moveRun } from '@/server/store/runs/move-run';
import { lockRuns, lockRun, updateRun, type Run } from '@/server/store/runs/runs';
import { cancelSteps } from '@/server/store/runs/steps';
import { isUnfinished, unfinishedReason } from './describe-run';

/** Leaves the newest review of each type current, then moves every affected run to its state. */
export async function settleRuns(tx: Store, imported: Run[], actor: string): Promise<void> {
  const [first] = imported;
  if (!first) return;
  const branches = imported.map(({ branch }) => branch);
  const current = await currentReviews(tx, first.repositoryId, branches);
  const importedIds = new Set(imported.map(({ id }) => id));
  const affected = [...importedIds, ...(await supersedeOlder(tx, current))];
  const runs = await lockRuns(tx, affected);
  const reviewsByRun = groupBy(await reviewsOfRuns(tx, affected), ({ runId }) => runId);

  const reviewed: Run[] = [];
  for (const run of runs) {
    const reviews = reviewsByRun.get(run.id) ?? [];
    if (reviews.every(({ status }) => status === 'superseded')) {
      const successor = current.find(
        ({ branch, runId }) => branch === run.branch && runId !== run.id,
      );
      await retire(tx, run, { actor, successor: successor?.runId ?? null });
    } else if (run.state === 'cancelled' || run.state === 'superseded') {
      await cancelOpenTasks(tx, run.id);
    } else if (importedIds.has(run.id) || run.state === 'awaiting_approval') {
      const checked = await failIfUnfinished(tx, run, { reviews, actor });
      if (checked.state !== 'failed') reviewed.push(checked);
    }
  }
  await conclude(tx, reviewed, actor);
}

/** `current` is newest first. Returns the ids of the runs that lost a review. */
async function supersedeOlder(tx: Store, current: Review[]): Promise<string[]> {
  const runIds: string[] = [];
  const rivals = groupBy(current, ({ branch, type }) => JSON.stringify([branch, type]));
  for (const [newest, ...older] of rivals.values()) {
    for (const review of older) {
      await lockRun(tx, review.runId);
      await supersedeReview(tx, review.id, newest);
      await retireFindings(tx, [review.id]);
      runIds.push(review.runId);
    }
  }
  return runIds;
}

async function retire(
  tx: Store,
  run: Run,
  { actor, successor }: { actor: string; successor: string | null },
): Promise<void> {
  const fields = { supersededById: run.supersededById ?? successor };
  if (!UNFINISHED_STATES.includes(run.state)) {
    await updateRun(tx, run.id, fields);
    return;
  }
  await moveRun(tx, run, {
    transition: 'supersede',
    actor,
    reason: 'a newer review exists',
    fields,
  });
  await cancelOpenTasks(tx, run.id);
}

async function reviewAgain(tx: Store, run: Run, actor: string): Promise<Run> {
  const reason = 'a newer file was imported';
  const queued = await moveRun(tx, run, { transition: 'retry_review', actor, reason });
  // The file has done the review step's work.
  await cancelSteps(tx, run.id);
  return moveRun(tx, queued, { transition: 'start_review', actor, reason });
}

async function failIfUnfinished(
  tx: Store,
  locked: Run,
  { reviews, actor }: { reviews: Review[]; actor: string },
): Promise<Run> {
  const run = locked.state === 'failed' ? await reviewAgain(tx, locked, actor) : locked;
  const unfinished = reviews.find(isUnfinished);
  if (unfinished && run.state === 'reviewing' && (await countTasks(tx, { runId: run.id })) === 0) {
    return moveRun(tx, run, { transition: 'fail', actor, reason: unfinishedReason(unfinished) });
  }
  return run;
}

/** A finding that blocks here gets a task, whether or not its file gave it one. */
async function addMissingTasks(tx: Store, runs: Run[]): Promise<void> {
  const ids = runs.map(({ id }) => id);
  const open = groupBy(await openFindingsWithoutTask(tx, ids), ({ runId }) => runId);
  const blocking = runs.flatMap(
    ({ id, settings }) => open.get(id)?.filter((finding) => blocks(finding, settings)) ?? [],
  );
  await createTasks(tx, blocking);
}

async function conclude(tx: Store, runs: Run[], actor: string): Promise<void> {
  if (runs.length === 0) return;
  await addMissingTasks(tx, runs);
  const ids = runs.map(({ id }) => id);
  const pendingByRun = await countPendingTasks(tx, ids);
  for (const run of runs) {
    const pending = pendingByRun.get(run.id) ?? 0;
    if (pending > 0 && run.state !== 'awaiting_approval') {
      const transition = run.state === 'complete' ? 'reopen' : 'block';
      const reason = count(pending, 'finding blocks', 'findings block');
      await moveRun(tx, run, { transition, actor, reason });
    } else if (pending === 0 && run.state !== 'complete') {
      const transition = run.state === 'reviewing' ? 'pass_review' : 'dismiss_all';
      await moveRun(tx, run, { transition, actor, reason: 'nothing blocks' });
    }
  }
}
