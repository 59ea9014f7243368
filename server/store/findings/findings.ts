import type {
  FindingFilter,
  FindingOrigin,
  FindingStatus,
  LineRange,
  TrackedFinding,
} from '@/server/domain/findings/finding';
import type { Priority } from '@/server/domain/findings/priority';
import type { Json } from '@/server/domain/reviews/review-metrics';
import type { Store } from '@/server/store/database/database';
import { insertRows } from '@/server/store/database/insert-rows';
import { fromJson } from '@/server/store/database/storable';
import type { Finding as FindingRow, Review } from '@/server/store/generated/client';
import type { Run } from '@/server/store/runs/runs';

interface FindingShapes {
  lines: LineRange | null;
  origin: FindingOrigin;
  filter: FindingFilter | null;
  extra: Record<string, Json>;
}

export type Finding = Omit<FindingRow, keyof FindingShapes | 'firstLine' | 'lastLine'> &
  FindingShapes;

export function toFinding({ firstLine, lastLine, ...row }: FindingRow): Finding {
  return {
    ...row,
    lines: firstLine === null ? null : [firstLine, lastLine ?? firstLine],
    origin: fromJson(row.origin),
    filter: fromJson(row.filter),
    extra: fromJson(row.extra),
  };
}

export type NewFinding = TrackedFinding & { key: string; extra?: Record<string, Json> };

function initialStatus(finding: TrackedFinding): Pick<Finding, 'status' | 'statusReason'> {
  if (finding.filter) return { status: 'filtered', statusReason: finding.filter.reason };
  if (finding.dismissal !== null) return { status: 'dismissed', statusReason: finding.dismissal };
  return { status: 'open', statusReason: null };
}

export async function insertFindings(
  tx: Store,
  review: Pick<Review, 'id' | 'repositoryId' | 'runId' | 'branch' | 'type'>,
  findings: NewFinding[],
): Promise<Finding[]> {
  const drafts = findings.map((finding, position) => ({
    repositoryId: review.repositoryId,
    runId: review.runId,
    reviewId: review.id,
    branch: review.branch,
    reviewType: review.type,
    key: finding.key,
    position,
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
    raisedBy: finding.raisedBy,
    extra: finding.extra ?? {},
    identity: finding.identity,
    lifecycle: finding.lifecycle,
    filter: finding.filter,
    ...initialStatus(finding),
    statusAt: null,
    superseded: false,
  }));
  return (await insertRows(tx, 'Finding', drafts)).map(toFinding);
}

export async function findingsOfRun(store: Store, runId: string): Promise<Finding[]> {
  const rows = await store.sql.finding.findMany({
    where: { runId },
    orderBy: [{ reviewType: 'asc' }, { position: 'asc' }],
  });
  return rows.map(toFinding);
}

export async function setFindingStatus(
  tx: Store,
  ids: string[],
  change: { status: FindingStatus; reason: string | null },
): Promise<void> {
  await tx.sql.finding.updateMany({
    where: { id: { in: ids } },
    data: { status: change.status, statusReason: change.reason, statusAt: new Date() },
  });
}

export async function setFindingPriority(tx: Store, id: string, priority: Priority): Promise<void> {
  await tx.sql.finding.update({ where: { id }, data: { priority } });
}

/** Takes back a dismissal in every run of the branch, so that it is not inherited again. */
export async function forgetDismissal(tx: Store, finding: Finding): Promise<void> {
  const { repositoryId, identity, branch } = finding;
  await tx.sql.finding.updateMany({
    where: { repositoryId, identity, branch, status: 'dismissed' },
    data: { status: 'open', statusReason: null, statusAt: null },
  });
}

/** Closes earlier findings of the branch that `run` looked for and no longer finds. */
export async function resolveEarlierFindings(
  tx: Store,
  run: Run,
  resolved: { identities: string[]; reason: string },
): Promise<void> {
  if (resolved.identities.length === 0) return;
  const findings = await tx.sql.finding.updateManyAndReturn({
    where: {
      repositoryId: run.repositoryId,
      branch: run.branch,
      runId: { not: run.id },
      identity: { in: resolved.identities },
      status: { in: ['open', 'waived'] },
    },
    data: { status: 'resolved', statusReason: resolved.reason, statusAt: new Date() },
    select: { id: true },
  });
  await tx.sql.task.updateMany({
    where: { findingId: { in: findings.map(({ id }) => id) } },
    data: { status: 'completed' },
  });
}
