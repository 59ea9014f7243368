import type { KnownFinding } from '@/server/domain/findings/finding';
import type { Store } from '@/server/store/database/database';
import type { Finding as FindingRow } from '@/server/store/generated/client';
import type { Run } from '@/server/store/runs/runs';
import { toFinding } from './findings';

const RECENT_RUNS = 20;
const RECENT_DISMISSALS = 200;

type Row = FindingRow & { commit: string; reopenedAt: Date | null };

/**
 * The latest record of each finding of the run's branch, and of each dismissal on any branch: all
 * of them in the files at `paths`, and elsewhere the recent ones, whose code may have moved. So a
 * review's cost follows its change, and not the repository's age.
 *
 * A finding that was reopened on this branch ignores what other branches dismissed before that.
 */
export async function findingHistory(
  store: Store,
  { id, repositoryId, branch }: Pick<Run, 'id' | 'repositoryId' | 'branch'>,
  paths: string[],
): Promise<KnownFinding[]> {
  const rows = await store.sql.$queryRaw<Row[]>`
    WITH in_files AS MATERIALIZED (
      SELECT identity, branch, status FROM "Finding"
      WHERE "repositoryId" = ${repositoryId}
        AND left(file, 500) = ANY (ARRAY(SELECT left(path, 500) FROM unnest(${paths}::text[]) path))
    ), wanted AS (
      SELECT identity FROM in_files WHERE branch = ${branch} OR status = 'dismissed'
      UNION
      SELECT identity FROM "Finding" WHERE "runId" = ANY (ARRAY(
        SELECT id FROM "Run" WHERE "repositoryId" = ${repositoryId} AND branch = ${branch} AND id <> ${id}
        ORDER BY "createdAt" DESC LIMIT ${RECENT_RUNS}
      ))
      UNION
      SELECT identity FROM unnest(enum_range(NULL::"ReviewType")) AS reviewer(type), LATERAL (
        SELECT identity FROM "Finding"
        WHERE "repositoryId" = ${repositoryId} AND status = 'dismissed' AND "reviewType" = reviewer.type
        ORDER BY "createdAt" DESC LIMIT ${RECENT_DISMISSALS}
      ) dismissals
    )
    SELECT latest.*, (SELECT commit FROM "Run" WHERE id = latest."runId") AS commit
    FROM wanted, LATERAL (
      SELECT * FROM (
        SELECT *, max("statusAt") FILTER (WHERE branch = ${branch} AND status = 'open') OVER () AS "reopenedAt"
        FROM "Finding" WHERE "repositoryId" = ${repositoryId} AND identity = wanted.identity
      ) records
      WHERE (branch = ${branch} AND "runId" <> ${id} AND status <> 'filtered')
        OR (status = 'dismissed' AND ("reopenedAt" IS NULL OR "statusAt" > "reopenedAt"))
      ORDER BY status = 'dismissed' DESC, "createdAt" DESC LIMIT 1
    ) latest
    ORDER BY latest.identity`;
  return rows.map(({ commit, reopenedAt: _reopenedAt, ...row }) => ({ ...toFinding(row), commit }));
}
