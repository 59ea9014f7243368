import { REVIEW_TYPES } from '@/server/domain/reviews/review-type';
import type { Store } from '@/server/store/database/database';
import { branchesWithReviewOf } from '@/server/store/import/import-lookups';
import { insertRuns, type RunToStore } from '@/server/store/import/imported-runs';
import type { Run } from '@/server/store/runs/runs';
import { reviewKeyClaimer } from './claim-ids';
import { descriptionOf, newRun } from './describe-run';
import type { ImportLog } from './import-log';
import type { CommitPlan } from './plan-commits';
import { addReviews, type PlacedFile } from './save-reviews';
import { settleRuns } from './settle-runs';

type KeyedFile = Omit<PlacedFile, 'run'>;

/** The embedded database answers nobody else while it stores a batch. */
const MOST_COMMITS = 50;
const MOST_FINDINGS = 1000;

/** Whether the order in which two commits are stored decides what becomes of them. */
function dependsOn(later: CommitPlan, earlier: CommitPlan): boolean {
  if (later.branch !== earlier.branch) return false;
  const isCurrent = earlier.files.some(({ document }) => document.status !== 'superseded');
  return isCurrent || later.place.commit === earlier.place.commit;
}

export function fitsBatch(batch: CommitPlan[], next: CommitPlan): boolean {
  const files = [...batch, next].flatMap((plan) => plan.files);
  const findings = files.reduce((sum, { document }) => sum + document.findings.length, 0);
  const hasRoom = batch.length < MOST_COMMITS && findings <= MOST_FINDINGS;
  return hasRoom && !batch.some((earlier) => dependsOn(next, earlier));
}

/** The commits of a batch that can only become one new run each. */
export async function newCommits(
  tx: Store,
  repositoryId: string,
  batch: CommitPlan[],
): Promise<CommitPlan[]> {
  const known = await branchesWithReviewOf(tx, repositoryId, {
    branches: batch.map(({ branch }) => branch),
    commits: batch.flatMap(({ place, files }) => [place.commit, files[0].document.commit]),
  });
  return batch.filter(({ branch, files }) => {
    const types = new Set(files.map(({ document }) => document.review_type));
    return !known.has(branch) && types.size === files.length;
  });
}

function describedRun(plan: CommitPlan, keyed: KeyedFile[], actor: string): RunToStore {
  const reviews = keyed.map(({ key, file: { document } }) => ({
    key,
    type: document.review_type,
    status: document.status,
    files: document.files,
  }));
  reviews.sort((a, b) => REVIEW_TYPES.indexOf(a.type) - REVIEW_TYPES.indexOf(b.type));
  const { fields, files, text } = descriptionOf(reviews);
  const begun = newRun(plan, plan.files[0].document, actor);
  return {
    fields: { ...begun.fields, ...fields },
    files,
    events: [...begun.events, { kind: 'decision', actor, text }],
  };
}

/** Stores what `newCommits` chose, as `storeReview` would but with far fewer statements. */
export async function storeNewCommits(
  tx: Store,
  plans: CommitPlan[],
  { actor, log }: { actor: string; log: ImportLog },
): Promise<Run[]> {
  const [first] = plans;
  if (!first) return [];
  const documents = plans.flatMap(({ files }) => files.map(({ document }) => document));
  const claimKey = await reviewKeyClaimer(tx, first.repository.id, documents);
  const drafts: (RunToStore & { keyed: KeyedFile[] })[] = [];
  for (const plan of plans) {
    const keyed: KeyedFile[] = [];
    for (const file of plan.files) {
      keyed.push({ file, key: await claimKey(file.document), evidence: plan.evidence });
    }
    drafts.push({ ...describedRun(plan, keyed, actor), keyed });
  }

  const stored = await insertRuns(tx, drafts);
  const placed = stored.flatMap(({ run, keyed }) => keyed.map((file) => ({ ...file, run })));
  await addReviews(tx, placed, log);
  const runs = stored.map(({ run }) => run);
  await settleRuns(tx, runs, actor);
  return runs;
}
