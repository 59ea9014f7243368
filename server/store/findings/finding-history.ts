import { whereItIsNow, type KnownFinding } from '@/server/domain/findings/finding';
import type { Store } from '@/server/store/database/database';
import type { Finding as FindingRow } from '@/server/store/generated/client';
import type { Run } from '@/server/store/runs/runs';
import { toFinding } from './findings';

const RECENT_RUNS = 20;
const RECENT_DISMISSALS = 200;

type Row = FindingRow & { commit: string; base: string | null };

function toKnown({ commit, base, ...row }: Row, topicId: string): KnownFinding {
  const finding = whereItIsNow(toFinding(row));
  return {
    ...finding,
    priority: finding.reportedPriority ?? finding.priority,
    commit: finding.carried?.commit ?? commit,
    base: finding.carried ? finding.carried.base : base,
    isCurrent: finding.topicId === topicId && !finding.superseded,
    isOverruled: finding.filter !== null,
  };
}

/**
 * The topic's current findings, its latest record of each earlier one, and dismissals from other
 * topics. Of the last two, all in the files at `paths`, and elsewhere the recent ones, whose code
 * may have moved. So a review's cost follows its change, and not the repository's age.
 *
 * Once a person has decided on a finding here, what other topics dismiss does not concern it.
 */
export async function findingHistory(
  store: Store,
  { id, repositoryId, topicId }: Pick<Run, 'id' | 'repositoryId' | 'topicId'>,
  paths: string[],
): Promise<KnownFinding[]> {
  const rows = await store.sql.$queryRaw<Row[]>`
    WITH in_files AS MATERIALIZED (
      SELECT identity, "topicId", status FROM "Finding"
      WHERE "repositoryId" = ${repositoryId}
        AND left(file, 500) = ANY (ARRAY(SELECT left(path, 500) FROM unnest(${paths}::text[]) path))
    ), wanted AS (
      SELECT identity FROM in_files WHERE "topicId" = ${topicId} OR status = 'dismissed'
      UNION
      SELECT identity FROM "Finding" WHERE "topicId" = ${topicId} AND NOT superseded
      UNION
      SELECT identity FROM "Finding" WHERE "runId" = ANY (ARRAY(
        SELECT id FROM "Run" WHERE "topicId" = ${topicId} AND id <> ${id}
        ORDER BY "createdAt" DESC LIMIT ${RECENT_RUNS}
      ))
      UNION
      SELECT identity FROM unnest(enum_range(NULL::"ReviewType")) AS reviewer(type), LATERAL (
        SELECT identity FROM "Finding"
        WHERE "repositoryId" = ${repositoryId} AND status = 'dismissed' AND "reviewType" = reviewer.type
        ORDER BY "createdAt" DESC LIMIT ${RECENT_DISMISSALS}
      ) dismissals
    )
    SELECT latest.*, run.commit, run."baseCommit" AS base
    FROM wanted, LATERAL (
      WITH records AS MATERIALIZED (
        SELECT * FROM "Finding" WHERE "repositoryId" = ${repositoryId} AND identity = wanted.identity
      )
      (SELECT * FROM records WHERE "topicId" = ${topicId} AND status <> 'filtered'
        ORDER BY superseded, "createdAt" DESC LIMIT 1)
      UNION ALL
      (SELECT * FROM records WHERE "topicId" <> ${topicId} AND status = 'dismissed' AND NOT EXISTS (
          SELECT FROM "FindingDecision"
          WHERE identity = wanted.identity AND "topicId" = ${topicId} AND kind <> 'priority'
        ) ORDER BY "createdAt" DESC LIMIT 1)
    ) latest, LATERAL (SELECT commit, "baseCommit" FROM "Run" WHERE id = latest."runId" OFFSET 0) run
    ORDER BY latest.identity, latest."topicId" <> ${topicId}`;
  return rows.map((row) => toKnown(row, topicId));
}
