import { FixpointError } from '@/server/domain/errors';
import type { ReviewDocument } from '@/server/domain/reviews/review-document';
import type { RunState } from '@/server/domain/runs/state-machine';
import { compareNumbered } from '@/server/domain/words';
import { writeReview } from '@/server/formats/review/write/write-review';
import { fileDocuments } from '@/server/services/export/file-documents';
import type { Store } from '@/server/store/database/database';
import {
  branchesWithReviewOf,
  findSameReview,
  lastImportedRun,
} from '@/server/store/import/import-lookups';
import type { ReviewWithFindings } from '@/server/store/reviews/branch-reviews';
import { reviewsOfRun } from '@/server/store/reviews/reviews';
import { countAttempts } from '@/server/store/runs/attempts';
import { lockRun, type Run } from '@/server/store/runs/runs';
import { lockLatestRun, topicIdOf } from '@/server/store/topics/topics';
import { ImportLog } from './import-log';
import type { CommitPlan } from './plan-commits';
import type { ReviewFile } from './read-uploads';

/** Where the files of one commit go. Those that change nothing, or were refused, are in no list. */
export interface Placement {
  plan: CommitPlan;
  /** Newer versions of stored reviews. */
  edited: { file: ReviewFile; run: Run; earlier: ReviewWithFindings }[];
  /** New reviews that fit into the run that an earlier import made of the commit. */
  joining: { file: ReviewFile; run: Run }[];
  /** New reviews that together make a new run. */
  fresh: ReviewFile[];
}

type SameReview = NonNullable<Awaited<ReturnType<typeof findSameReview>>>;

const BUSY_STATES: RunState[] = ['queued', 'fixing', 'verifying'];

/** No fixer has worked on it, so its findings can still change. */
export async function isUntouched(tx: Store, run: Run): Promise<boolean> {
  return !BUSY_STATES.includes(run.state) && (await countAttempts(tx, run.id)) === 0;
}

async function canJoin(tx: Store, run: Run, { document, record }: ReviewFile): Promise<boolean> {
  if (record.run && record.run.started !== run.createdAt.toISOString()) return false;
  const reviews = await reviewsOfRun(tx, run.id);
  if (reviews.some(({ type }) => type === document.review_type)) return false;
  if (document.status === 'superseded') return isUntouched(tx, run);
  const isOver = run.state === 'cancelled' || run.state === 'superseded' || run.supersededById;
  // A complete run cannot become a failed one, which an unfinished review would make it.
  const wouldFail = run.state === 'complete' && document.status !== 'completed';
  return !isOver && !wouldFail && isUntouched(tx, run);
}

function reasonToKeep(
  origin: SameReview['origin'],
  stored: ReviewDocument,
  file: ReviewDocument,
): string | null {
  if (origin === 'own') return 'Fixpoint made that review here, and a file does not replace it';
  const isOlder = compareNumbered(file.version, stored.version) < 0;
  return isOlder ? `its version ${stored.version} is newer than ${file.version}` : null;
}

/** The edit that a file makes to the stored review that it is a version of, if it makes one. */
async function editsOf(
  tx: Store,
  { file, same }: { file: ReviewFile; same: SameReview },
  log: ImportLog,
): Promise<Placement['edited']> {
  const versions = await fileDocuments(tx, { runId: { in: [same.runId] } });
  const earlier = versions.find(({ review }) => review.id === same.id);
  if (!earlier) return [];
  const { id: reviewId, key, runId } = earlier.review;
  const differs = writeReview(earlier.document) !== writeReview(file.document);
  const twin = log.results.find((result) => result.reviewId === reviewId);
  if (differs && twin) {
    const message = `${twin.file} is another version of ${file.document.id}. Import one of the two.`;
    throw new FixpointError('conflict', message);
  }
  const reason = differs && reasonToKeep(same.origin, earlier.document, file.document);
  if (reason) log.warn(file.name, `The stored ${key} differs and was kept, because ${reason}.`);
  if (reason || !differs) {
    log.results.push({ file: file.name, reviewId, outcome: 'unchanged' });
    return [];
  }
  const run = await lockRun(tx, runId);
  const isBeingFixed = earlier.tasks.some(({ status }) => status === 'in_progress');
  if (!isBeingFixed && (await isUntouched(tx, run))) return [{ file, run, earlier }];
  const message = `${key} has changed, but run ${runId} has begun to fix it. Give the file a new id to import it as a new review.`;
  throw new FixpointError('conflict', message);
}

function commitsOf({ place, files }: CommitPlan): string[] {
  return [place.commit, files[0].document.commit];
}

async function placeAmongStored(tx: Store, plan: CommitPlan, log: ImportLog): Promise<Placement> {
  const { repository, branch } = plan;
  await lockLatestRun(tx, topicIdOf(repository.id, plan.topicKey));
  const placement: Placement = { plan, edited: [], joining: [], fresh: [] };
  const last = await lastImportedRun(tx, {
    repositoryId: repository.id,
    branch,
    commits: commitsOf(plan),
  });
  const run = last && (await lockRun(tx, last));
  for (const file of plan.files) {
    const same = await findSameReview(tx, repository.id, file.document);
    if (same) {
      const edits = await log.attempt([file.name], () => editsOf(tx, { file, same }, log));
      placement.edited.push(...(edits ?? []));
    } else if (run && placement.fresh.length === 0 && (await canJoin(tx, run, file))) {
      placement.joining.push({ file, run });
    } else {
      placement.fresh.push(file);
    }
  }
  return placement;
}

/** Decides where each file of a batch goes. It writes nothing, so a refusal costs no other file. */
export async function placeFiles(
  tx: Store,
  { repositoryId, batch }: { repositoryId: string; batch: CommitPlan[] },
  log: ImportLog,
): Promise<Placement[]> {
  const known = await branchesWithReviewOf(tx, repositoryId, {
    branches: batch.map(({ branch }) => branch),
    commits: batch.flatMap(commitsOf),
  });
  const placements: Placement[] = [];
  for (const plan of batch) {
    placements.push(
      known.has(plan.branch)
        ? await placeAmongStored(tx, plan, log)
        : { plan, edited: [], joining: [], fresh: plan.files },
    );
  }
  return placements;
}
