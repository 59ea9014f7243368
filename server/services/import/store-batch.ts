import { groupBy } from '@/server/domain/collections';
import { RECORD_KEY, recordOf } from '@/server/domain/reviews/review-record';
import type { App } from '@/server/services/app';
import type { Store } from '@/server/store/database/database';
import {
  insertImportedReviews,
  replaceImportedReview,
  type ReviewToStore,
} from '@/server/store/import/imported-reviews';
import { lockRepository } from '@/server/store/repositories';
import type { ReviewWithFindings } from '@/server/store/reviews/branch-reviews';
import { appendToLogs, type NewEvent } from '@/server/store/runs/events';
import { insertRuns, type Run } from '@/server/store/runs/runs';
import { saveTopics } from '@/server/store/topics/topics';
import { linkTasks, withFrontmatter, reviewKeyClaimer } from './claim-ids';
import { describeRuns, newRun } from './describe-run';
import type { ImportLog } from './import-log';
import { placeFiles, type Placement } from './place-files';
import type { CommitPlan } from './plan-commits';
import type { ReviewFile } from './read-uploads';
import { settleTopic } from './settle-topic';
import { storeFindings, type ImportedFindings, type StoredReview } from './store-findings';

/** A file with the run that it goes into, and the id that its review has here. */
interface PlacedFile {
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
  // The rest of the record goes into the database, and is written afresh by an export.
  const { [RECORD_KEY]: _record, ...json } = document.extra.json ?? {};
  const { run: origin, details = {} } = file.record;
  if (recordOf(document) && document.extra.json) {
    document = {
      ...document,
      extra: {
        ...document.extra,
        json: { ...json, ...(origin && { [RECORD_KEY]: { run: origin } }) },
      },
    };
  }
  return { ...placed, document, details, source: { key: id, hash: file.hash }, taskOf };
}

async function addReviews(tx: Store, files: PlacedFile[], log: ImportLog): Promise<StoredReview[]> {
  const stored = await insertImportedReviews(
    tx,
    files.map((placed) => prepare(placed, log)),
  );
  for (const { file, review } of stored) {
    log.results.push({ file: file.name, reviewId: review.id, outcome: 'imported' });
  }
  return storeFindings(tx, stored, log);
}

async function updateReview(
  tx: Store,
  placed: PlacedFile & { earlier: ReviewWithFindings },
  log: ImportLog,
): Promise<StoredReview[]> {
  const prepared = prepare(placed, log);
  const review = await replaceImportedReview(tx, placed.earlier.review.id, prepared);
  log.results.push({ file: placed.file.name, reviewId: review.id, outcome: 'updated' });
  return storeFindings(tx, [{ ...prepared, review, earlier: placed.earlier }], log);
}

interface Importing {
  actor: string;
  log: ImportLog;
}

/** The new reviews of a batch, each with its run. Runs are made for those that have none. */
async function withRuns(
  tx: Store,
  placements: Placement[],
  actor: string,
): Promise<Omit<PlacedFile, 'key'>[]> {
  const beginning = placements.flatMap(({ plan, fresh: [first] }) =>
    first ? [{ plan, first }] : [],
  );
  const runs = await insertRuns(
    tx,
    beginning.map(({ plan, first }) => newRun(plan, first)),
  );
  const begun: NewEvent = {
    kind: 'transition',
    actor,
    text: 'review imported',
    fromState: null,
    toState: 'reviewing',
  };
  await appendToLogs(tx, new Map(runs.map(({ id }) => [id, [begun]])));
  const runOf = new Map(beginning.map(({ plan }, index) => [plan, runs[index]]));
  return placements.flatMap(({ plan, joining, fresh }) => {
    const run = runOf.get(plan);
    const files = [...joining, ...(run ? fresh.map((file) => ({ file, run })) : [])];
    return files.map((placed) => ({ ...placed, evidence: plan.evidence }));
  });
}

async function storePlaced(
  tx: Store,
  { repositoryId, placements }: { repositoryId: string; placements: Placement[] },
  { actor, log }: Importing,
): Promise<Run[]> {
  await saveTopics(
    tx,
    repositoryId,
    placements.flatMap(({ plan, fresh }) => (fresh.length > 0 ? plan.topicKey : [])),
  );
  const stored: StoredReview[] = [];
  for (const { plan, edited } of placements) {
    for (const edit of edited) {
      stored.push(
        ...(await updateReview(
          tx,
          { ...edit, key: edit.earlier.review.key, evidence: plan.evidence },
          log,
        )),
      );
    }
  }
  const added = await withRuns(tx, placements, actor);
  const documents = added.map(({ file }) => file.document);
  const claimKey = await reviewKeyClaimer(tx, repositoryId, documents);
  const keyed: PlacedFile[] = [];
  for (const placed of added) keyed.push({ ...placed, key: await claimKey(placed.file.document) });
  stored.push(...(await addReviews(tx, keyed, log)));

  const runs = [...new Map(stored.map(({ run }) => [run.id, run])).values()];
  await describeRuns(tx, runs, actor);
  for (const ofTopic of groupBy(stored, ({ run }) => run.topicId).values())
    await settleTopic(tx, ofTopic, actor);
  return runs;
}

/** Stores commits that do not depend on each other, and returns the runs that changed. */
export async function storeBatch(
  app: App,
  batch: CommitPlan[],
  importing: Importing,
): Promise<Run[]> {
  const repositoryId = batch[0]?.repository.id;
  if (!repositoryId) return [];
  return app.db.transaction(async (tx) => {
    await lockRepository(tx, repositoryId);
    const placements = await placeFiles(tx, { repositoryId, batch }, importing.log);
    return storePlaced(tx, { repositoryId, placements }, importing);
  });
}
