import { groupBy, pick } from '@/server/domain/collections';
import { NOT_LOOKED_AT, type Carried } from '@/server/domain/findings/finding';
import type { ReviewRecord } from '@/server/domain/reviews/review-record';
import { FINISHED_STATES } from '@/server/domain/runs/state-machine';
import { count } from '@/server/domain/words';
import { applyDecisions } from '@/server/services/topics/apply-decisions';
import { matchTasks, settleRun } from '@/server/services/topics/settle-run';
import { supersedeRun } from '@/server/services/topics/take-over';
import type { Store } from '@/server/store/database/database';
import { cancelOpenTasks, countTasks } from '@/server/store/findings/tasks';
import { newestRecords, unlinkedReviews } from '@/server/store/import/import-lookups';
import { IMPORT_TRIGGER } from '@/server/store/import/imported-reviews';
import {
  linkReview,
  reviewsOfRun,
  supersedeReview,
  type Review,
} from '@/server/store/reviews/reviews';
import { moveRun } from '@/server/store/runs/move-run';
import { getRun, markFollowed, type Run } from '@/server/store/runs/runs';
import { cancelSteps } from '@/server/store/runs/steps';
import { forgetFileDecisions, insertDecisions } from '@/server/store/topics/decisions';
import { currentFindings, markCarried, retireFindings } from '@/server/store/topics/topic-findings';
import { lockLatestRun, setLatestRun, unfollowedRuns } from '@/server/store/topics/topics';
import { isUnfinished, unfinishedReason } from './describe-run';
import { isUntouched } from './place-files';
import type { StoredReview } from './store-findings';

type Imported = [StoredReview, ...StoredReview[]];

/** Links each review to the next of its type. Returns, by id, those that were current until now. */
async function orderReviews(tx: Store, topicId: string): Promise<Map<string, Review>> {
  const replaced = new Map<string, Review>();
  for (const reviews of groupBy(await unlinkedReviews(tx, topicId), ({ type }) => type).values()) {
    const newest = reviews.findLast(({ status }) => status !== 'superseded');
    for (const [index, review] of reviews.entries()) {
      const next = reviews[index + 1];
      if (!next || review === newest) continue;
      if (review.status === 'superseded') {
        await linkReview(tx, review.id, next);
      } else {
        await supersedeReview(tx, review.id, next);
        replaced.set(review.id, review);
      }
    }
  }
  return replaced;
}

/**
 * Leaves one current record of each finding, and takes over what the newest files say was decided.
 * A newer file ends only its own author's findings: it does not show that ours are gone.
 */
async function orderFindings(
  tx: Store,
  imported: Imported,
  replaced: Map<string, Review>,
): Promise<void> {
  const { run } = imported[0];
  const items = imported.flatMap(({ findings }) => findings);
  const arrived = new Set(items.map(({ finding }) => finding.id));
  const newest = await newestRecords(
    tx,
    run,
    items.map(({ finding }) => finding.identity),
  );
  const outdated: string[] = [];
  const carried = new Map<string, Carried>();
  for (const finding of await currentFindings(tx, run.topicId)) {
    const { id, identity, origin, status } = finding;
    const review = replaced.get(finding.reviewId);
    const isItsAuthors = origin.kind === 'external' && origin.source === review?.reviewerAgent;
    const ends =
      review &&
      !finding.carried &&
      (arrived.has(id) || isItsAuthors || status === 'resolved' || status === 'filtered');
    if (ends || (newest.get(identity) ?? id) !== id) {
      outdated.push(id);
    } else if (review && !finding.carried) {
      const { commit, baseCommit: base } = await getRun(tx, finding.runId);
      const place = pick(finding, ['file', 'lines', 'evidence']);
      carried.set(id, { ...place, commit, base, reason: NOT_LOOKED_AT });
    }
  }
  await retireFindings(tx, outdated);
  await markCarried(tx, carried);

  const stated = items.filter(({ finding }) => newest.get(finding.identity) === finding.id);
  await forgetFileDecisions(
    tx,
    run.topicId,
    stated.map(({ finding }) => finding.identity),
  );
  const provenance = { topicId: run.topicId, source: 'file', actor: null } as const;
  await insertDecisions(
    tx,
    stated.flatMap(({ finding: { identity }, choices }) =>
      choices.map((choice) => ({ ...choice, ...provenance, identity })),
    ),
  );
  const live = stated.filter(
    ({ finding }) =>
      !finding.superseded && finding.status !== 'resolved' && !outdated.includes(finding.id),
  );
  await applyDecisions(
    tx,
    run,
    live.map(({ finding }) => finding),
  );
}

async function reviewAgainFromFile(tx: Store, run: Run, actor: string): Promise<Run> {
  const reason = 'a newer file was imported';
  const queued = await moveRun(tx, run, { transition: 'retry_review', actor, reason });
  // The file has done the review step's work.
  await cancelSteps(tx, run.id);
  return moveRun(tx, queued, { transition: 'start_review', actor, reason });
}

/** Ends a run as its files say that it ended. False if they leave that to its findings. */
async function endAsRecorded(
  tx: Store,
  run: Run,
  { outcome, actor }: { outcome: ReviewRecord['outcome']; actor: string },
): Promise<boolean> {
  if (outcome === undefined || outcome === 'waived') return false;
  const reason = `${outcome} when it was exported`;
  if (outcome !== 'complete' && !FINISHED_STATES.includes(run.state)) {
    await moveRun(tx, run, {
      transition: outcome === 'cancelled' ? 'cancel' : 'supersede',
      actor,
      reason,
    });
  } else if (run.state === 'reviewing') {
    await moveRun(tx, run, { transition: 'pass_review', actor, reason });
  }
  return true;
}

/** Gives an imported run that speaks for its topic the state that its reviews and the findings call for. */
async function giveVerdict(
  tx: Store,
  locked: Run,
  { isWaived, actor }: { isWaived: boolean; actor: string },
): Promise<void> {
  const run = locked.state === 'failed' ? await reviewAgainFromFile(tx, locked, actor) : locked;
  if (run.state !== 'reviewing') {
    await settleRun(tx, run, actor);
    return;
  }
  const reviews = await reviewsOfRun(tx, run.id);
  const unfinished = isWaived ? undefined : reviews.find(isUnfinished);
  if (reviews.every(({ status }) => status === 'superseded')) {
    await supersedeRun(tx, run, { actor, reason: 'a newer review exists' });
  } else if (unfinished && (await countTasks(tx, { runId: run.id })) === 0) {
    await moveRun(tx, run, { transition: 'fail', actor, reason: unfinishedReason(unfinished) });
  } else {
    const { pending } = await matchTasks(tx, run);
    const reason =
      pending > 0 ? count(pending, 'finding blocks', 'findings block') : 'nothing blocks';
    await moveRun(tx, run, { transition: pending > 0 ? 'block' : 'pass_review', actor, reason });
  }
}

/** The newest run speaks for the topic, unless a reviewer or a fixer has work on an older one. */
async function chooseLatest(tx: Store, runs: Run[], before: Run | null): Promise<Run | undefined> {
  const isAtWork =
    before &&
    !FINISHED_STATES.includes(before.state) &&
    (before.state === 'reviewing' || !(await isUntouched(tx, before)));
  const speaking = runs.filter(
    ({ id, trigger }) => trigger === IMPORT_TRIGGER || id === before?.id,
  );
  return isAtWork ? runs.find(({ id }) => id === before.id) : speaking.at(-1);
}

/** Fits imported reviews of one topic into its history, in whatever order they arrive. */
export async function settleTopic(tx: Store, imported: Imported, actor: string): Promise<void> {
  const { topicId } = imported[0].run;
  const before = await lockLatestRun(tx, topicId);
  await orderFindings(tx, imported, await orderReviews(tx, topicId));

  const runs = await unfollowedRuns(tx, topicId);
  const latest = (await chooseLatest(tx, runs, before)) ?? before ?? imported[0].run;
  if (latest.id !== before?.id) await setLatestRun(tx, latest);
  const filesByRun = groupBy(imported, ({ run }) => run.id);
  const outcomeOf = ({ id }: Run): ReviewRecord['outcome'] =>
    filesByRun
      .get(id)
      ?.map(({ file }) => file.record.outcome)
      .find(Boolean);

  for (const [index, run] of runs.entries()) {
    if (run === latest) continue;
    const next = index < runs.indexOf(latest) ? runs[index + 1] : undefined;
    await markFollowed(tx, [run.id], next ?? latest);
    if (await endAsRecorded(tx, run, { outcome: outcomeOf(run), actor })) continue;
    await supersedeRun(tx, run, { actor, reason: 'a newer review exists' });
  }
  const passed = [...filesByRun.keys(), ...runs.map(({ id }) => id)].filter(
    (id) => id !== latest.id,
  );
  for (const id of new Set(passed)) await cancelOpenTasks(tx, id);

  const outcome = outcomeOf(latest);
  const isOver =
    (await endAsRecorded(tx, latest, { outcome, actor })) ||
    latest.state === 'cancelled' ||
    latest.state === 'superseded';
  if (isOver) await cancelOpenTasks(tx, latest.id);
  else if (filesByRun.has(latest.id))
    await giveVerdict(tx, latest, { isWaived: outcome === 'waived', actor });
  else await settleRun(tx, latest, actor);
}
