import { inBatches } from '@/server/domain/collections';
import type { RunState } from '@/server/domain/runs/state-machine';
import type { NamedBytes } from '@/server/formats/tree/read-zip';
import type { App } from '@/server/services/app';
import { keepExportCurrent } from '@/server/services/export/keep-export-current';
import { reportReview } from '@/server/services/runs/json-report';
import { keepCommitsOf } from '@/server/services/runs/keep-commits';
import { importedHashes } from '@/server/store/import/import-lookups';
import { getRepository, type Repository } from '@/server/store/repositories';
import { reviewsWithFindings } from '@/server/store/reviews/branch-reviews';
import { getRuns } from '@/server/store/runs/runs';
import { reserveIds } from './claim-ids';
import { ImportLog, namesOf, type FileMessage, type ImportOutcome } from './import-log';
import { commitPlanner, groupByCommit, type CommitPlan } from './plan-commits';
import { readUploads, unpackUploads, type ReviewFile } from './read-uploads';
import { storeBatch } from './store-batch';

type ImportedReview = ReturnType<typeof reportReview> & {
  file: string;
  outcome: ImportOutcome;
  database_id: string;
  run_id: string;
  run_state: RunState;
};

/** What `import --json` prints. Scripts depend on it: add fields, never change or remove one. */
export interface ImportReport {
  reviews: ImportedReview[];
  errors: FileMessage[];
  warnings: FileMessage[];
}

const REVIEWS_AT_ONCE = 200;

/** The embedded database answers nobody else while it stores a batch. */
const MOST_COMMITS = 50;
const MOST_FINDINGS = 1000;

/** Whether the order in which two commits are stored decides what becomes of them. */
function dependsOn(later: CommitPlan, earlier: CommitPlan): boolean {
  if (later.branch !== earlier.branch) return false;
  const isCurrent = earlier.files.some(({ document }) => document.status !== 'superseded');
  return isCurrent || later.place.commit === earlier.place.commit;
}

function fitsBatch(batch: CommitPlan[], next: CommitPlan): boolean {
  const files = [...batch, next].flatMap((plan) => plan.files);
  const findings = files.reduce((sum, { document }) => sum + document.findings.length, 0);
  const hasRoom = batch.length < MOST_COMMITS && findings <= MOST_FINDINGS;
  return hasRoom && !batch.some((earlier) => dependsOn(next, earlier));
}

/** Commits that can be stored together, oldest first. One that cannot be planned is logged. */
async function* planBatches(
  app: App,
  repository: Repository,
  { files, log }: { files: ReviewFile[]; log: ImportLog },
): AsyncGenerator<CommitPlan[]> {
  const planCommit = commitPlanner(app, repository, { files, log });
  let batch: CommitPlan[] = [];
  for (const group of groupByCommit(files)) {
    const plan = await log.attempt(namesOf(group), () => planCommit(group));
    if (!plan) continue;
    if (!fitsBatch(batch, plan)) {
      yield batch;
      batch = [];
    }
    batch.push(plan);
  }
  yield batch;
}

async function reportResults(app: App, results: ImportLog['results']): Promise<ImportedReview[]> {
  const ids = results.map(({ reviewId }) => reviewId);
  const reviews = await reviewsWithFindings(app.db, { id: { in: ids } });
  const byId = new Map(reviews.map((stored) => [stored.review.id, stored]));
  const runs = await getRuns(
    app.db,
    reviews.map(({ review }) => review.runId),
  );
  const states = new Map(runs.map(({ id, state }) => [id, state]));
  return results.flatMap(({ file, reviewId, outcome }) => {
    const stored = byId.get(reviewId);
    const state = stored && states.get(stored.review.runId);
    if (!state) return [];
    const links = { database_id: reviewId, run_id: stored.review.runId, run_state: state };
    return [{ ...reportReview(stored.review, stored), file, outcome, ...links }];
  });
}

async function report(app: App, { results, errors, warnings }: ImportLog): Promise<ImportReport> {
  const reviews: ImportedReview[] = [];
  for (const batch of inBatches(results, REVIEWS_AT_ONCE)) {
    reviews.push(...(await reportResults(app, batch)));
  }
  reviews.sort((a, b) => a.file.localeCompare(b.file, 'en'));
  return { reviews, errors, warnings };
}

/** Imports review files, or zips of them. One bad file does not stop the others. */
export async function importReviews(
  app: App,
  actor: string,
  request: { repositoryId: string; files: NamedBytes[] },
): Promise<ImportReport> {
  const repository = await getRepository(app.db, request.repositoryId);
  const log = new ImportLog();
  const known = await importedHashes(app.db, repository.id);
  const files = await readUploads(await unpackUploads(request.files, log), known, log);
  await reserveIds(
    app.db,
    repository.id,
    files.map(({ document }) => document),
  );
  const exporting = new Map<string, string>();
  for await (const batch of planBatches(app, repository, { files, log })) {
    for (const { id, branch, settings } of await storeBatch(app, batch, { actor, log })) {
      if (settings.export_dir) exporting.set(JSON.stringify([branch, settings.export_dir]), id);
    }
  }
  const runs = await getRuns(app.db, [...exporting.values()]);
  await keepCommitsOf(app, repository);
  await keepExportCurrent(app, ...runs);
  return report(app, log);
}
