import type { RunState, StepKind } from '@/server/domain/runs/state-machine';
import type { Store } from '@/server/store/database/database';

export interface RunTotals {
  state: RunState;
  runs: number;
  calls: number;
  inputTokens: number;
  cachedTokens: number;
  outputTokens: number;
  costUsd: number;
  unpriced: number;
}

export interface StepLoad {
  kind: StepKind;
  waiting: number;
  running: number;
  oldestSeconds: number;
}

export interface StepDurations {
  kind: StepKind;
  status: 'done' | 'failed';
  /** The index of the first bound that these steps stayed within. */
  bucket: number;
  steps: number;
  seconds: number;
}

export interface OutboxLoad {
  waiting: number;
  failing: number;
  abandoned: number;
  oldestSeconds: number;
}

export async function outboxLoad(store: Store): Promise<OutboxLoad> {
  const [load] = await store.sql.$queryRaw<[OutboxLoad]>`
    SELECT count(*) FILTER (WHERE live AND problem IS NULL)::int AS waiting,
      count(*) FILTER (WHERE live AND problem IS NOT NULL)::int AS failing,
      count(*) FILTER (WHERE NOT live)::int AS abandoned,
      greatest(extract(epoch FROM now() - min("queuedAt") FILTER (WHERE live)), 0)::float8
        AS "oldestSeconds"
    FROM (SELECT *, "dueAt" IS NOT NULL OR holder IS NOT NULL AS live FROM "Delivery") outbox`;
  return load;
}

export function runTotals(store: Store): Promise<RunTotals[]> {
  return store.sql.$queryRaw`
    SELECT state::text, count(*)::int AS runs, sum(calls)::float8 AS calls,
      sum("inputTokens") AS "inputTokens", sum("cachedTokens") AS "cachedTokens",
      sum("outputTokens") AS "outputTokens", sum("knownCostUsd") AS "costUsd",
      (count(*) - count("costUsd"))::int AS unpriced
    FROM "Run" GROUP BY state`;
}

/** A step whose worker died is waiting again, from the end of its lease. */
export function stepLoad(store: Store): Promise<StepLoad[]> {
  return store.sql.$queryRaw`
    SELECT kind::text, count(since)::int AS waiting, (count(*) - count(since))::int AS running,
      greatest(extract(epoch FROM now() - min(since)), 0)::float8 AS "oldestSeconds"
    FROM (
      SELECT kind, CASE
        WHEN status = 'pending' THEN "createdAt"
        WHEN "leaseUntil" < now() THEN greatest("leaseUntil", "createdAt")
      END AS since
      FROM "Step" WHERE status IN ('pending', 'running')
    ) unfinished GROUP BY kind`;
}

export function stepDurations(store: Store, bounds: number[]): Promise<StepDurations[]> {
  return store.sql.$queryRaw`
    SELECT kind::text, status::text, count(*)::int AS steps, sum(seconds) AS seconds,
      width_bucket(seconds - 0.0001, ${bounds}::float8[]) AS bucket
    FROM (
      SELECT kind, status, greatest(extract(epoch FROM "finishedAt" - "startedAt"), 0)::float8 AS seconds
      FROM "Step" WHERE status IN ('done', 'failed')
    ) finished GROUP BY kind, status, bucket`;
}
