import { FixpointError } from '@/server/domain/errors';
import type { ReviewDocument } from '@/server/domain/reviews/review-document';
import { compareNumbered } from '@/server/domain/words';
import { writeReview } from '@/server/formats/review/write/write-review';
import { fileDocuments } from '@/server/services/export/file-documents';
import type { Store } from '@/server/store/database/database';
import { findSameReview } from '@/server/store/import/import-lookups';
import { lockRun, type Run } from '@/server/store/runs/runs';
import { chooseRun, isUntouched } from './choose-run';
import { reviewKeyClaimer } from './claim-ids';
import type { ImportLog } from './import-log';
import type { CommitPlan } from './plan-commits';
import type { ReviewFile } from './read-uploads';
import { addReviews, updateReview } from './save-reviews';

export interface Importing {
  plan: CommitPlan;
  actor: string;
  log: ImportLog;
}

/** Stores one file, and returns its run if anything changed. Refuses before it writes. */
export async function storeReview(
  tx: Store,
  importing: Importing,
  file: ReviewFile,
): Promise<Run | null> {
  const { plan, log } = importing;
  const repositoryId = plan.repository.id;
  const same = await findSameReview(tx, repositoryId, file.document);
  const versions = same ? await fileDocuments(tx, { runId: { in: [same.runId] } }) : [];
  const earlier = versions.find(({ review }) => review.id === same?.id);
  if (!same || !earlier) {
    const run = await chooseRun(tx, importing, file.document);
    const claimKey = await reviewKeyClaimer(tx, repositoryId, [file.document]);
    const key = await claimKey(file.document);
    await addReviews(tx, [{ file, run, key, evidence: plan.evidence }], log);
    return run;
  }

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
    return null;
  }
  const run = await lockRun(tx, runId);
  if (!(await isUntouched(tx, run))) {
    const message = `${key} has changed, but run ${runId} has begun to fix it. Give the file a new id to import it as a new review.`;
    throw new FixpointError('conflict', message);
  }
  await updateReview(tx, { file, run, key, evidence: plan.evidence, earlier }, log);
  return run;
}

function reasonToKeep(
  origin: 'imported' | 'own',
  stored: ReviewDocument,
  file: ReviewDocument,
): string | null {
  if (origin === 'own') return 'Fixpoint made that review here, and a file does not replace it';
  const isOlder = compareNumbered(file.version, stored.version) < 0;
  return isOlder ? `its version ${stored.version} is newer than ${file.version}` : null;
}
