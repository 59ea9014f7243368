import { standingOf, type Choice, type Standing } from '@/server/domain/findings/decisions';
import { blocks } from '@/server/domain/findings/eligibility';
import type { TaskStatus } from '@/server/domain/findings/task';
import {
  closureOf,
  demonstrationOf,
  type DocumentFinding,
} from '@/server/domain/reviews/review-document';
import type { FindingRecord } from '@/server/domain/reviews/review-record';
import { sha256 } from '@/server/platform/hash';
import { mapInTurns } from '@/server/platform/map-in-turns';
import type { Store } from '@/server/store/database/database';
import { insertFindings, type Finding, type NewFinding } from '@/server/store/findings/findings';
import { createTasks, insertTasks, updateTasks } from '@/server/store/findings/tasks';
import { takenTaskKeys } from '@/server/store/import/import-keys';
import type { ReviewWithFindings } from '@/server/store/reviews/branch-reviews';
import type { Review } from '@/server/store/reviews/reviews';
import type { Run } from '@/server/store/runs/runs';
import { ImportLog } from './import-log';
import type { ReviewFile } from './read-uploads';

export interface ImportedFindings {
  run: Run;
  review: Review;
  file: ReviewFile;
  taskOf: Map<DocumentFinding, string>;
  evidence: Map<DocumentFinding, string>;
  /** What an earlier version of the file left. Its findings and tasks keep their addresses. */
  earlier?: ReviewWithFindings;
}

interface Planned {
  draft: NewFinding;
  /** What the file says was decided. */
  choices: Choice[];
  /** The task's id in the file, and the id it can have here. Without the latter it gets a number. */
  task: { named?: string; key?: string; id?: string; status: TaskStatus };
}

export type StoredReview = Pick<ImportedFindings, 'run' | 'review' | 'file'> & {
  findings: (Planned & { finding: Finding })[];
};

/** Another tool's finding is known by its words, and by its place among those that share them. */
function identityMaker({ type }: Review): (finding: DocumentFinding, stated?: string) => string {
  const repeats = new Map<string, number>();
  return ({ category, file, title }, stated) => {
    const identity =
      stated ?? sha256(JSON.stringify(['imported', type, category, file, title])).slice(0, 32);
    const repeat = repeats.get(identity) ?? 0;
    repeats.set(identity, repeat + 1);
    return repeat === 0 ? identity : `${identity}-${repeat}`;
  };
}

function choicesOn(
  finding: DocumentFinding,
  record: FindingRecord,
  isTaskByHand: boolean,
): Choice[] {
  const { status, reason = null } = closureOf(finding) ?? {};
  const choices: (Choice | false | undefined)[] = [
    record.reported_priority && { kind: 'priority', priority: finding.priority },
    record.reopened && { kind: 'reopen' },
    isTaskByHand && { kind: 'task' },
    status === 'dismissed' && { kind: 'dismiss', reason },
    status === 'waived' && { kind: 'waive', reason },
  ];
  return choices.flatMap((choice) => choice || []);
}

function standingIn(
  finding: DocumentFinding,
  record: FindingRecord,
  choices: Choice[],
): Omit<Standing, 'status'> & Pick<Finding, 'status'> {
  const createdAt = new Date();
  const reported = { priority: record.reported_priority ?? finding.priority, filter: null };
  const standing = standingOf(
    reported,
    choices.map((choice) => ({ ...choice, createdAt, withdrawnAt: null })),
  );
  const closure = closureOf(finding);
  if (closure?.status !== 'resolved') return standing;
  return { ...standing, status: 'resolved', statusReason: closure.reason, statusAt: createdAt };
}

function taskStatusOf({ status, superseded }: NewFinding, record: FindingRecord): TaskStatus {
  if (status === 'resolved') return 'completed';
  return status === 'open' && !superseded && !record.task_cancelled ? 'pending' : 'cancelled';
}

/** Less what has a column of its own. */
function leftOver(finding: DocumentFinding): DocumentFinding['extra'] {
  const stored = [
    ...(closureOf(finding) ? ['status', 'status_reason'] : []),
    ...(demonstrationOf(finding) ? ['demonstration'] : []),
  ];
  return Object.fromEntries(Object.entries(finding.extra).filter(([key]) => !stored.includes(key)));
}

/** Adds the task ids that it hands out to `taken`. */
function plan(imported: ImportedFindings, taken: Set<string>): Promise<Planned[]> {
  const { run, review, file, taskOf, evidence, earlier } = imported;
  const wanted = new Set(taskOf.values());
  const identityOf = identityMaker(review);
  const before = new Map(earlier?.findings.map((finding) => [finding.identity, finding]));
  const tasksBefore = new Map(earlier?.tasks.map((task) => [task.key, task]));
  const spare = new Map(
    earlier?.tasks.flatMap((task) =>
      wanted.has(task.key) ? [] : [[task.finding.identity, task.key]],
    ),
  );

  return mapInTurns(file.document.findings, (finding, position) => {
    const record = file.record.findings?.[finding.id] ?? {};
    const identity = identityOf(finding, record.identity);
    const named = taskOf.get(finding);
    const key = named && !taken.has(named) ? named : spare.get(identity);
    if (key) taken.add(key);

    const superseded = review.status === 'superseded' && !record.carried;
    const hasOpenTask =
      named !== undefined && !superseded && !closureOf(finding) && !record.task_cancelled;
    const isTaskByHand = record.task_by_hand ?? (hasOpenTask && !blocks(finding, run.settings));
    const choices = choicesOn(finding, record, isTaskByHand);
    const draft: NewFinding = {
      ...finding,
      ...standingIn(finding, record, choices),
      id: before.get(identity)?.id,
      key: finding.id,
      position,
      reviewType: review.type,
      evidence: record.evidence ?? evidence.get(finding) ?? null,
      origin: record.origin ?? { kind: 'external', source: review.reviewerAgent },
      demonstration: demonstrationOf(finding),
      raisedBy: record.raised_by ?? [review.reviewerAgent],
      identity,
      lifecycle: record.lifecycle ?? 'new',
      filter: null,
      superseded,
      carried: record.carried,
      extra: {
        ...leftOver(finding),
        ...(named && key !== named && { original_task: named }),
      },
    };
    const task = {
      named,
      key,
      id: tasksBefore.get(key ?? '')?.id,
      status: taskStatusOf(draft, record),
    };
    return { draft, choices, task };
  });
}

/** Stores the findings and tasks of reviews that belong to one repository. */
export async function storeFindings(
  tx: Store,
  reviews: ImportedFindings[],
  log: ImportLog,
): Promise<StoredReview[]> {
  const [first] = reviews;
  if (!first) return [];
  const wanted = reviews.flatMap(({ taskOf }) => [...taskOf.values()]);
  const taken = await takenTaskKeys(tx, first.review.repositoryId, wanted);
  const stored: StoredReview[] = [];
  for (const imported of reviews) {
    const planned = await plan(imported, taken);
    const inserted = await insertFindings(
      tx,
      imported.review,
      planned.map(({ draft }) => draft),
    );
    const findings = inserted.flatMap((finding) => {
      const item = planned[finding.position];
      return item ? [{ ...item, finding }] : [];
    });
    stored.push({ ...imported, findings });
  }

  const items = stored.flatMap(({ file, findings }) => findings.map((item) => ({ ...item, file })));
  const keeping = items.flatMap(({ finding, task: { key, id } }) =>
    key ? [{ finding, key, id }] : [],
  );
  const renumbered = items.flatMap(({ finding, task }) => (task.named && !task.key ? finding : []));
  const made = [...(await insertTasks(tx, keeping)), ...(await createTasks(tx, renumbered))];
  const tasks = new Map(made.map((task) => [task.findingId, task]));
  for (const status of ['completed', 'cancelled'] as const) {
    const closed = items.filter(({ task }) => task.status === status);
    await updateTasks(
      tx,
      closed.flatMap(({ finding }) => tasks.get(finding.id) ?? []),
      { status },
    );
  }
  for (const { finding, file, task } of items) {
    const key = tasks.get(finding.id)?.key;
    if (!task.named || key === task.named) continue;
    log.warn(file.name, `${task.named} is the id of another task here, so this one is ${key}.`);
  }
  return stored;
}
