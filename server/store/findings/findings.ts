import type { Standing } from '@/server/domain/findings/decisions';
import type { Demonstration } from '@/server/domain/findings/demonstration';
import type {
  FindingFilter,
  FindingOrigin,
  LineRange,
  TrackedFinding,
  Carried,
} from '@/server/domain/findings/finding';
import type { Json } from '@/server/domain/reviews/review-metrics';
import type { Store } from '@/server/store/database/database';
import { insertRows } from '@/server/store/database/insert-rows';
import { fromJson } from '@/server/store/database/storable';
import type { Finding as FindingRow, Review } from '@/server/store/generated/client';
import type { Run } from '@/server/store/runs/runs';

interface FindingShapes {
  lines: LineRange | null;
  origin: FindingOrigin;
  demonstration: Demonstration | null;
  filter: FindingFilter | null;
  extra: Record<string, Json>;
  carried: Carried | null;
}

export type Finding = Omit<FindingRow, keyof FindingShapes | 'firstLine' | 'lastLine'> &
  FindingShapes;

export function toFinding({ firstLine, lastLine, ...row }: FindingRow): Finding {
  return {
    ...row,
    lines: firstLine === null ? null : [firstLine, lastLine ?? firstLine],
    origin: fromJson(row.origin),
    demonstration: fromJson(row.demonstration),
    filter: fromJson(row.filter),
    extra: fromJson(row.extra),
    carried: fromJson(row.carried),
  };
}

export type NewFinding = Omit<TrackedFinding, 'dismissal'> &
  Omit<Standing, 'status'> &
  Pick<Finding, 'key' | 'position' | 'status'> &
  Partial<Pick<Finding, 'id' | 'extra' | 'superseded' | 'carried'>>;

export async function insertFindings(
  tx: Store,
  review: Pick<Review, 'id' | 'repositoryId' | 'topicId' | 'runId' | 'branch' | 'type'>,
  findings: NewFinding[],
): Promise<Finding[]> {
  const drafts = findings.map((finding) => ({
    id: finding.id,
    topicId: review.topicId,
    repositoryId: review.repositoryId,
    runId: review.runId,
    reviewId: review.id,
    branch: review.branch,
    reviewType: review.type,
    key: finding.key,
    position: finding.position,
    category: finding.category,
    priority: finding.priority,
    confidence: Math.round(finding.confidence),
    file: finding.file,
    firstLine: finding.lines?.[0] ?? null,
    lastLine: finding.lines?.[1] ?? null,
    title: finding.title,
    description: finding.description,
    suggestion: finding.suggestion,
    evidence: finding.evidence,
    traces: finding.traces,
    origin: finding.origin,
    demonstration: finding.demonstration ?? null,
    raisedBy: finding.raisedBy,
    extra: finding.extra ?? {},
    identity: finding.identity,
    lifecycle: finding.lifecycle,
    filter: finding.filter,
    status: finding.status,
    statusReason: finding.statusReason,
    statusAt: finding.statusAt,
    reportedPriority: finding.reportedPriority,
    taskByHand: finding.taskByHand,
    superseded: finding.superseded ?? false,
    carried: finding.carried ?? null,
    resolvedBy: null,
  }));
  const rows = await insertRows(tx, 'Finding', drafts);
  return rows.map((row) => toFinding({ ...row, carried: row.carried && { ...row.carried } }));
}

export async function findingsOfRun(store: Store, runId: string): Promise<Finding[]> {
  const rows = await store.sql.finding.findMany({
    where: { runId },
    orderBy: [{ reviewType: 'asc' }, { position: 'asc' }],
  });
  return rows.map(toFinding);
}

/** A finding of a topic by its id, its task's key, or as `REVIEW-test-001/F-001`. */
export async function findNamedFinding(
  store: Store,
  { repositoryId, topicId }: Pick<Run, 'repositoryId' | 'topicId'>,
  name: string,
): Promise<Finding | null> {
  const [, reviewKey, key] = /^(.+)\/([^/]+)$/.exec(name) ?? [];
  const task = await store.sql.task.findUnique({
    where: { repositoryId_key: { repositoryId, key: name } },
  });
  const named =
    key && !task
      ? { key, review: { repositoryId, key: reviewKey } }
      : { id: task?.findingId ?? name };
  const row = await store.sql.finding.findFirst({ where: { topicId, ...named } });
  return row && toFinding(row);
}

export async function deleteFindings(tx: Store, ids: string[]): Promise<void> {
  if (ids.length > 0) await tx.sql.finding.deleteMany({ where: { id: { in: ids } } });
}
