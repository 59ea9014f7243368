import type { Standing } from '@/server/domain/findings/decisions';
import type { Carried, FindingStatus } from '@/server/domain/findings/finding';
import { mapInTurns } from '@/server/platform/map-in-turns';
import type { Store } from '@/server/store/database/database';
import { storable } from '@/server/store/database/storable';
import { toFinding, type Finding } from '@/server/store/findings/findings';
import type { Task as TaskRow } from '@/server/store/generated/client';
import type { Run } from '@/server/store/runs/runs';
import { withdrawDecisions } from './decisions';

/** A topic's record of a finding, with its task if it ever had one. */
export type TopicFinding = Finding & { task: TaskRow | null };

/** The most serious first. Without `identities`, all of them. */
export async function currentFindings(
  store: Store,
  topicId: string,
  identities?: string[],
): Promise<TopicFinding[]> {
  const rows = await store.sql.finding.findMany({
    where: { topicId, superseded: false, identity: identities && { in: identities } },
    include: { task: true },
    orderBy: [
      { priority: 'asc' },
      { reviewType: 'asc' },
      { createdAt: 'asc' },
      { position: 'asc' },
    ],
  });
  return mapInTurns(rows, ({ task, ...row }) => ({ ...toFinding(row), task }));
}

export async function saveStanding(tx: Store, finding: Finding, standing: Standing): Promise<void> {
  await tx.sql.finding.update({
    where: { id: finding.id },
    data: { ...standing, resolvedBy: null },
    select: { id: true },
  });
  const isClosed = (status: FindingStatus): boolean =>
    status === 'dismissed' || status === 'waived';
  if (isClosed(finding.status) && finding.status !== standing.status)
    await forgetDismissals(tx, finding, [finding.identity]);
}

/** Opens the older records of these findings, from which a review would take the dismissal again. */
export async function forgetDismissals(
  tx: Store,
  { repositoryId, topicId }: Pick<Finding, 'repositoryId' | 'topicId'>,
  identities: string[],
): Promise<void> {
  await tx.sql.finding.updateMany({
    where: {
      repositoryId,
      identity: { in: identities },
      topicId,
      superseded: true,
      status: { in: ['dismissed', 'waived'] },
    },
    data: { status: 'open', statusReason: null, statusAt: null },
  });
}

/** Closes every open or waived record of these findings, and completes their tasks. */
export async function resolveFindings(
  tx: Store,
  run: Pick<Run, 'id' | 'repositoryId' | 'topicId'>,
  { identities, reason }: { identities: string[]; reason: string },
): Promise<void> {
  if (identities.length === 0) return;
  const { repositoryId, topicId } = run;
  await tx.sql.$executeRaw`
    WITH closed AS (
      UPDATE "Finding" SET status = 'resolved', "statusReason" = ${reason}, "statusAt" = ${new Date()},
        "resolvedBy" = CASE WHEN NOT superseded THEN ${run.id} END
      WHERE "repositoryId" = ${repositoryId} AND identity = ANY(${identities}) AND "topicId" = ${topicId}
        AND status IN ('open', 'waived')
      RETURNING id
    )
    UPDATE "Task" SET status = 'completed' WHERE "findingId" IN (SELECT id FROM closed)`;
  // If the fault comes back, it is a new one.
  await withdrawDecisions(tx, { topicId, identity: { in: identities }, kind: 'waive' });
}

/** These are no longer their topics' current records, nor their tasks to be done. */
export async function retireFindings(tx: Store, ids: string[]): Promise<void> {
  if (ids.length === 0) return;
  await tx.sql
    .$executeRaw`UPDATE "Finding" SET superseded = true, carried = NULL WHERE id = ANY(${ids})`;
  await tx.sql.$executeRaw`
    UPDATE "Task" t SET "runId" = f."runId",
      status = CASE WHEN t.status = 'completed' THEN t.status ELSE 'cancelled' END
    FROM "Finding" f WHERE f.id = t."findingId" AND f.id = ANY(${ids})
      AND (t.status IN ('pending', 'in_progress') OR (t.status = 'cancelled' AND t."runId" <> f."runId"))`;
}

/** `carried` is by the findings' ids. */
export async function markCarried(tx: Store, carried: Map<string, Carried>): Promise<void> {
  if (carried.size === 0) return;
  const json = JSON.stringify(storable(Object.fromEntries(carried)));
  await tx.sql.$executeRaw`
    UPDATE "Finding" f SET carried = given.value FROM jsonb_each(${json}::jsonb) given WHERE f.id = given.key`;
}
