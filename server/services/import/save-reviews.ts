import type { Store } from '@/server/store/database/database';
import {
  insertImportedReviews,
  replaceImportedReview,
  type ReviewToStore,
} from '@/server/store/import/imported-reviews';
import type { ReviewWithFindings } from '@/server/store/reviews/branch-reviews';
import type { Run } from '@/server/store/runs/runs';
import { linkTasks, withFrontmatter } from './claim-ids';
import type { ImportLog } from './import-log';
import type { CommitPlan } from './plan-commits';
import type { ReviewFile } from './read-uploads';
import { storeFindings, type ImportedFindings } from './store-findings';

/** A file with the run that it goes into, and the id that its review has here. */
export interface PlacedFile {
  file: ReviewFile;
  run: Run;
  key: string;
  evidence: CommitPlan['evidence'];
}

function prepare(
  placed: PlacedFile,
  log: ImportLog,
): ReviewToStore & Omit<ImportedFindings, 'review'> {
  const { file, run, key } = placed;
  const { id } = file.document;
  const { taskOf, unlinked } = linkTasks(file.document, run.settings);
  let document = { ...file.document, id: key };
  if (key !== id) {
    log.warn(file.name, `${id} is the id of another review here, so this one is ${key}.`);
    document = withFrontmatter(document, { original_id: id });
  }
  if (unlinked.length > 0) {
    log.warn(file.name, `No finding names ${unlinked.join(', ')}, so no task has that id.`);
    document = withFrontmatter(document, { unlinked_tasks: unlinked });
  }
  return { ...placed, document, source: { key: id, hash: file.hash }, taskOf };
}

export async function addReviews(tx: Store, files: PlacedFile[], log: ImportLog): Promise<void> {
  const prepared = files.map((placed) => prepare(placed, log));
  const stored = await insertImportedReviews(tx, prepared);
  await storeFindings(tx, stored, log);
  for (const { file, review } of stored) {
    log.results.push({ file: file.name, reviewId: review.id, outcome: 'imported' });
  }
}

export async function updateReview(
  tx: Store,
  placed: PlacedFile & { earlier: ReviewWithFindings },
  log: ImportLog,
): Promise<void> {
  const prepared = prepare(placed, log);
  const review = await replaceImportedReview(tx, placed.earlier.review.id, prepared);
  await storeFindings(tx, [{ ...prepared, review, earlier: placed.earlier }], log);
  log.results.push({ file: placed.file.name, reviewId: review.id, outcome: 'updated' });
}
