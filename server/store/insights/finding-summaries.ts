import { inBatches } from '@/server/domain/collections';
import { JUDGEMENTS } from '@/server/domain/findings/finding';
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

/**
 * A run changes its own findings and its topic's current ones, and closes earlier ones.
 *
 * Whoever reported a duplicate of a finding raised it too. A finding is resolved while any topic's
 * newest record says so: a branch that was cut before the fix still has the fault, and undoes nothing.
 */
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
    ), records AS (
      SELECT f."repositoryId", f.identity, f."runId", f.origin
      FROM touched JOIN "Finding" f USING ("repositoryId", identity) WHERE f.status <> 'filtered'
    ), raisers AS (
      SELECT "repositoryId", identity, jsonb_agg(origin ORDER BY origin)::text AS origins
      FROM (
        SELECT "repositoryId", identity, origin FROM records
        UNION
        SELECT "repositoryId", filter ->> 'ofIdentity', origin FROM "Finding"
        WHERE "runId" IN (SELECT "runId" FROM records) AND status = 'filtered'
          AND ("repositoryId", filter ->> 'ofIdentity') IN (SELECT * FROM touched)
      ) reports GROUP BY 1, 2
    )
    INSERT INTO "FindingSummary" ("repositoryId", identity, "latestId", priority, confidence,
      origins, "isArgued", decision, "firstSeenAt", "resolvedAt")
    SELECT raisers."repositoryId", raisers.identity, latest.id, latest.priority, latest.confidence,
      raisers.origins, latest."isArgued",
      CASE
        WHEN latest.status = 'dismissed' THEN 'dismissed'
        WHEN latest.approved THEN 'accepted'
        WHEN latest.dismissed THEN 'dismissed'
      END::"Decision",
      latest."firstSeenAt", latest."resolvedAt"
    FROM raisers, LATERAL (
      SELECT f.id, f.priority, f.confidence, f.status,
        f.origin ->> 'kind' = ANY(${JUDGEMENTS}::text[]) AND f.demonstration IS NULL AS "isArgued",
        min(f."createdAt") OVER () AS "firstSeenAt",
        bool_or(t."approvedBy" <> ${AUTO_APPROVER}) OVER () AS approved,
        bool_or(f.status = 'dismissed') OVER () AS dismissed,
        CASE WHEN f.status = 'resolved' AND row_number() OVER newest = 1 THEN f."statusAt" END AS "resolvedAt"
      FROM "Finding" f LEFT JOIN "Task" t ON t."findingId" = f.id
      WHERE f."repositoryId" = raisers."repositoryId" AND f.identity = raisers.identity
        AND f.status <> 'filtered'
      WINDOW newest AS (PARTITION BY f."topicId" ORDER BY f."createdAt" DESC, f.id DESC)
      ORDER BY "resolvedAt" NULLS LAST, f."createdAt" DESC, f.id DESC LIMIT 1
    ) latest
    ON CONFLICT ("repositoryId", identity) DO UPDATE SET
      "latestId" = excluded."latestId", priority = excluded.priority,
      confidence = excluded.confidence, origins = excluded.origins, "isArgued" = excluded."isArgued",
      decision = excluded.decision, "firstSeenAt" = excluded."firstSeenAt",
      "resolvedAt" = excluded."resolvedAt"`;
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
