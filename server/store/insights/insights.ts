import type { FindingOrigin } from '@/server/domain/findings/finding';
import type { Priority } from '@/server/domain/findings/priority';
import type { AttemptResults, ResolutionTime, Spend } from '@/server/domain/insights/insights';
import type { FindingGroup, Tally } from '@/server/domain/settings/threshold-preview';
import type { Store } from '@/server/store/database/database';
import { Prisma } from '@/server/store/generated/client';

export interface InsightScope {
  /** Null means every repository. */
  repositoryId: string | null;
  /** The start of each bucket, oldest first. */
  starts: Date[];
}

const TALLY = Prisma.sql`
  count(*)::int AS findings,
  count(*) FILTER (WHERE decision = 'accepted')::int AS accepted,
  count(*) FILTER (WHERE decision = 'dismissed')::int AS dismissed`;

function inRepository(id: string | null): Prisma.Sql {
  return id === null ? Prisma.sql`true` : Prisma.sql`"repositoryId" = ${id}`;
}

function inScope(time: Prisma.Sql, { repositoryId, starts }: InsightScope): Prisma.Sql {
  const since = starts[0]?.toISOString();
  return Prisma.sql`${inRepository(repositoryId)} AND ${time} >= ${since}::timestamptz`;
}

function boundsOf({ starts }: InsightScope): Prisma.Sql {
  return Prisma.sql`${starts.map((start) => start.toISOString())}::timestamptz[]`;
}

// Joined laterally, so that each priority is one range of an index: thrice as quick as grouping.
const EACH_PRIORITY = Prisma.sql`unnest(enum_range(NULL::"Priority")) AS wanted(priority)`;

export function findingGroups(
  store: Store,
  repositoryId: string | null,
): Promise<(Omit<FindingGroup, 'own'> & { repositoryId: string })[]> {
  return store.sql.$queryRaw`
    SELECT "repositoryId", priority, confidence, "isArgued", ${TALLY}
    FROM "FindingSummary" WHERE ${inRepository(repositoryId)}
    GROUP BY 1, 2, 3, 4 ORDER BY 1, 2, 3, 4`;
}

export function findingsByBucket(
  store: Store,
  scope: InsightScope,
): Promise<{ bucket: number; priority: Priority; findings: number }[]> {
  return store.sql.$queryRaw`
    WITH buckets AS (
      SELECT number::int - 1 AS bucket, since, lead(since, 1, 'infinity') OVER (ORDER BY number) AS until
      FROM unnest(${boundsOf(scope)}) WITH ORDINALITY AS starts(since, number)
    )
    SELECT bucket, wanted.priority, findings
    FROM buckets, ${EACH_PRIORITY}, LATERAL (
      SELECT count(*)::int AS findings FROM "FindingSummary"
      WHERE priority = wanted.priority AND "firstSeenAt" >= since AND "firstSeenAt" < until
        AND ${inRepository(scope.repositoryId)}
    ) counted`;
}

export async function findingsByOrigin(
  store: Store,
  scope: InsightScope,
): Promise<(Tally & { origins: FindingOrigin[] })[]> {
  const rows = await store.sql.$queryRaw<(Tally & { origins: string })[]>`
    SELECT origins, ${TALLY}
    FROM "FindingSummary" WHERE ${inScope(Prisma.sql`"firstSeenAt"`, scope)}
    GROUP BY 1`;
  return rows.map((row) => ({ ...row, origins: JSON.parse(row.origins) as FindingOrigin[] }));
}

export function resolutionTimes(store: Store, scope: InsightScope): Promise<ResolutionTime[]> {
  return store.sql.$queryRaw`
    SELECT priority, resolved, seconds[1] * 1000 AS "medianMs", seconds[2] * 1000 AS "p90Ms"
    FROM ${EACH_PRIORITY}, LATERAL (
      SELECT count(*)::int AS resolved,
        percentile_cont(ARRAY[0.5, 0.9])
          WITHIN GROUP (ORDER BY date_part('epoch', "resolvedAt" - "firstSeenAt")) AS seconds
      FROM "FindingSummary" WHERE priority = wanted.priority AND ${inScope(Prisma.sql`"resolvedAt"`, scope)}
    ) times
    WHERE resolved > 0 ORDER BY 1`;
}

export function attemptResults(store: Store, scope: InsightScope): Promise<AttemptResults[]> {
  return store.sql.$queryRaw`
    SELECT number,
      count(*) FILTER (WHERE outcome = 'accepted')::int AS accepted,
      count(*) FILTER (WHERE outcome = 'rejected')::int AS rejected,
      count(*) FILTER (WHERE outcome = 'error')::int AS error
    FROM "Attempt" a LEFT JOIN "Run" r ON r.id = a."runId"
    WHERE outcome IS NOT NULL AND ${inScope(Prisma.sql`a."createdAt"`, scope)}
    GROUP BY 1 ORDER BY 1`;
}

/** Only runs that called a model, each in the bucket where it began. */
export function spendByBucket(
  store: Store,
  scope: InsightScope,
): Promise<(Spend & { bucket: number })[]> {
  const began = Prisma.sql`"createdAt"`;
  return store.sql.$queryRaw`
    SELECT width_bucket(${began}, ${boundsOf(scope)}) - 1 AS bucket,
      count(*)::int AS runs,
      count(*) FILTER (WHERE "costUsd" IS NULL)::int AS "unpricedRuns",
      sum("inputTokens" + "outputTokens") AS tokens,
      sum("knownCostUsd") AS "costUsd"
    FROM "Run" WHERE calls > 0 AND ${inScope(began, scope)}
    GROUP BY 1`;
}
