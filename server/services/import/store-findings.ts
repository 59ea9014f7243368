import { groupBy } from '@/server/domain/collections';
import {
  closureOf,
  type Closure,
  type DocumentFinding,
} from '@/server/domain/reviews/review-document';
import { sha256 } from '@/server/platform/hash';
import type { Store } from '@/server/store/database/database';
import {
  insertFindings,
  setFindingStatus,
  type Finding,
  type NewFinding,
} from '@/server/store/findings/findings';
import { createTasks, insertTasks, updateTasks, type NewTask } from '@/server/store/findings/tasks';
import { takenTaskKeys } from '@/server/store/import/import-keys';
import { retireFindings } from '@/server/store/import/imported-reviews';
import type { ReviewWithFindings } from '@/server/store/reviews/branch-reviews';
import type { Review } from '@/server/store/reviews/reviews';
import type { ImportLog } from './import-log';
import type { ReviewFile } from './read-uploads';

export interface ImportedFindings {
  review: Review;
  file: ReviewFile;
  taskOf: Map<DocumentFinding, string>;
  evidence: Map<DocumentFinding, string>;
  /** What an earlier version of the file left, with the decisions that people made on it. */
  earlier?: ReviewWithFindings;
}

interface Planned {
  draft: NewFinding;
  /** The task's id in the file, and the id it can have here. Without the latter it gets a number. */
  task: { named?: string; key?: string };
  closure: Closure | null;
}

function identityOf(review: Review, { category, file, title }: DocumentFinding): string {
  return sha256(JSON.stringify(['imported', review.type, category, file, title])).slice(0, 32);
}

function newFinding(review: Review, finding: DocumentFinding, evidence?: string): NewFinding {
  const isStatus = (key: string): boolean => key === 'status' || key === 'status_reason';
  const extra = Object.entries(finding.extra).filter(
    ([key]) => !(isStatus(key) && closureOf(finding)),
  );
  return {
    ...finding,
    key: finding.id,
    reviewType: review.type,
    evidence: evidence ?? null,
    origin: { kind: 'external', source: review.reviewerAgent },
    raisedBy: [review.reviewerAgent],
    identity: identityOf(review, finding),
    lifecycle: 'new',
    filter: null,
    dismissal: null,
    extra: Object.fromEntries(extra),
  };
}

function decisionOn(earlier: Finding | undefined): Closure | null {
  const { status, statusReason = null } = earlier ?? {};
  return status === 'dismissed' || status === 'waived' ? { status, reason: statusReason } : null;
}

/** Adds the task ids that it hands out to `taken`. */
function plan(imported: ImportedFindings, taken: Set<string>): Planned[] {
  const { review, file, taskOf, evidence, earlier } = imported;
  const wanted = new Set(taskOf.values());
  const spareTasks = earlier?.tasks.filter(({ key }) => !wanted.has(key)) ?? [];
  const reusable = groupBy(spareTasks, (task) => task.finding.identity);
  const known = groupBy(earlier?.findings ?? [], (finding) => finding.identity);
  return file.document.findings.map((finding) => {
    const draft = newFinding(review, finding, evidence.get(finding));
    const named = taskOf.get(finding);
    const key = named && !taken.has(named) ? named : reusable.get(draft.identity)?.shift()?.key;
    if (key) taken.add(key);
    if (named && key !== named) draft.extra = { ...draft.extra, original_task: named };
    const closure = closureOf(finding) ?? decisionOn(known.get(draft.identity)?.[0]);
    return { draft, task: { named, key }, closure };
  });
}

/** Findings that were closed in the same way are closed together. */
async function closeFindings(
  tx: Store,
  items: { finding: Finding; closure: Closure | null }[],
  tasks: Map<string, NewTask>,
): Promise<void> {
  for (const alike of groupBy(items, ({ closure }) => JSON.stringify(closure)).values()) {
    const closure = alike[0].closure;
    if (!closure) continue;
    const ids = alike.map(({ finding }) => finding.id);
    await setFindingStatus(tx, ids, closure);
    const closing = ids.flatMap((id) => tasks.get(id) ?? []);
    const status = closure.status === 'resolved' ? 'completed' : 'cancelled';
    if (closing.length > 0) await updateTasks(tx, closing, { status });
  }
}

type Stored = Planned & { finding: Finding; file: ReviewFile };

async function insertPlanned(
  tx: Store,
  imported: ImportedFindings,
  taken: Set<string>,
): Promise<Stored[]> {
  const planned = plan(imported, taken);
  const drafts = planned.map(({ draft }) => draft);
  const findings = await insertFindings(tx, imported.review, drafts);
  return planned.flatMap((item, position) => {
    const finding = findings[position];
    return finding ? [{ ...item, finding, file: imported.file }] : [];
  });
}

/** Stores the findings and tasks of reviews that belong to one repository. */
export async function storeFindings(
  tx: Store,
  reviews: ImportedFindings[],
  log: ImportLog,
): Promise<void> {
  const [first] = reviews;
  if (!first) return;
  const wanted = reviews.flatMap(({ taskOf }) => [...taskOf.values()]);
  const taken = await takenTaskKeys(tx, first.review.repositoryId, wanted);
  const items: Stored[] = [];
  for (const imported of reviews) items.push(...(await insertPlanned(tx, imported, taken)));

  const keeping = items.flatMap(({ finding, task: { key } }) => (key ? [{ finding, key }] : []));
  const renumbered = items.filter(({ task }) => task.named && !task.key);
  const kept = await insertTasks(tx, keeping);
  const numbered = await createTasks(
    tx,
    renumbered.map(({ finding }) => finding),
  );

  const tasks = new Map([...kept, ...numbered].map((task) => [task.findingId, task]));
  await closeFindings(tx, items, tasks);
  const superseded = reviews.flatMap(({ review }) =>
    review.status === 'superseded' ? review.id : [],
  );
  await retireFindings(tx, superseded);
  for (const { finding, file, task } of items) {
    const key = tasks.get(finding.id)?.key;
    if (!task.named || key === task.named) continue;
    log.warn(file.name, `${task.named} is the id of another task here, so this one is ${key}.`);
  }
}
