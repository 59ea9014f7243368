import { inBatches } from '@/server/domain/collections';
import { AUTO_APPROVER } from '@/server/domain/findings/task';
import type { Database, Store } from '@/server/store/database/database';

const SUMMARY_LOCK = 72_707_370;
const RUNS_AT_ONCE = 500;

interface RunVersion {
  id: string;
  version: number;
}

function changedRuns(store: Store): Promise<RunVersion[]> {
  return store.sql.$queryRaw<RunVersion[]>`
    SELECT r.id, r.version
    FROM "Run" r LEFT JOIN "SummarisedRun" s ON s."runId" = r.id
    WHERE s.version IS DISTINCT FROM r.version`;
}

/** A run changes its own findings and its topic's current ones, and closes earlier ones. */
async function summarise(tx: Store, runIds: string[]): Promise<void> {
  await tx.sql.$executeRaw`
    WITH topics AS (
      SELECT "topicId", min("createdAt") AS since
      FROM "Run" WHERE id = ANY(${runIds}::text[]) GROUP BY 1
    ), touched AS (
      SELECT "repositoryId", identity FROM "Finding" WHERE "runId" = ANY(${runIds}::text[])
      UNION
      SELECT "repositoryId", f.identity
      FROM topics JOIN "Finding" f USING ("topicId")
      WHERE f."statusAt" >= topics.since OR NOT f.superseded
    )
    INSERT INTO "FindingSummary" ("repositoryId", identity, "latestId", priority, confidence,
      origin, decision, "firstSeenAt", "resolvedAt")
    SELECT touched."repositoryId", touched.identity, latest.id, latest.priority, latest.confidence,
      latest.origin::text,
      CASE
        WHEN latest.status = 'dismissed' THEN 'dismissed'
        WHEN latest.approved THEN 'accepted'
        WHEN latest.dismissed THEN 'dismissed'
      END::"Decision",
      latest."firstSeenAt",
      CASE WHEN latest.status = 'resolved' THEN latest."statusAt" END
    FROM touched, LATERAL (
      SELECT f.id, f.priority, f.confidence, f.origin, f.status, f."statusAt",
        min(f."createdAt") OVER () AS "firstSeenAt",
        bool_or(t."approvedBy" <> ${AUTO_APPROVER}) OVER () AS approved,
        bool_or(f.status = 'dismissed') OVER () AS dismissed
      FROM "Finding" f LEFT JOIN "Task" t ON t."findingId" = f.id
      WHERE f."repositoryId" = touched."repositoryId" AND f.identity = touched.identity
        AND f.status <> 'filtered'
      ORDER BY f."createdAt" DESC, f.id DESC LIMIT 1
    ) latest
    ON CONFLICT ("repositoryId", identity) DO UPDATE SET
      "latestId" = excluded."latestId", priority = excluded.priority,
      confidence = excluded.confidence, origin = excluded.origin, decision = excluded.decision,
      "firstSeenAt" = excluded."firstSeenAt", "resolvedAt" = excluded."resolvedAt"`;
}

async function markSummarised(tx: Store, runs: RunVersion[]): Promise<void> {
  const ids = runs.map(({ id }) => id);
  const versions = runs.map(({ version }) => version);
  await tx.sql.$executeRaw`
    INSERT INTO "SummarisedRun" ("runId", version)
    SELECT id, seen.version
    FROM unnest(${ids}::text[], ${versions}::int[]) AS seen(id, version) JOIN "Run" USING (id)
    ON CONFLICT ("runId") DO UPDATE SET version = excluded.version`;
}

/**
 * Brings the summaries up to date; call it before reading them. Every change to a finding raises
 * the version of a run of its topic, so reviews and decisions need not know of this table.
 * Versions are read before findings: a change in between is summarised again next time.
 */
export async function refreshSummaries(db: Database): Promise<void> {
  for (const runs of inBatches(await changedRuns(db), RUNS_AT_ONCE)) {
    await db.transaction(async (tx) => {
      await tx.sql.$executeRaw`SELECT pg_advisory_xact_lock(${SUMMARY_LOCK})`;
      await summarise(
        tx,
        runs.map(({ id }) => id),
      );
      await markSummarised(tx, runs);
    });
  }
}
