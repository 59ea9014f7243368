import { groupBy, inOrderOf } from '@/server/domain/collections';
import {
  isBlocker,
  type BlockingThresholds,
  type Weighed,
} from '@/server/domain/findings/eligibility';
import { countByPriority, PRIORITIES, type Priority } from '@/server/domain/findings/priority';
import { BUILTIN_MODEL, type ReviewerStatus } from '@/server/domain/reviews/review-type';
import { acceptedAttempt } from '@/server/domain/runs/accepted-attempt';
import type { Deadline } from '@/server/domain/runs/sla';
import type { RunState } from '@/server/domain/runs/state-machine';
import type { Store } from '@/server/store/database/database';
import { fromJson } from '@/server/store/database/storable';
import type { Prisma } from '@/server/store/generated/client';
import { weighRuns } from './weigh-runs';

const COLUMNS = {
  id: true,
  title: true,
  state: true,
  branch: true,
  topicId: true,
  supersededById: true,
  problem: true,
  lastAttempt: true,
  reviewerStatuses: true,
  createdAt: true,
  stateSince: true,
  repository: { select: { name: true } },
  reviews: { select: { reviewerModel: true } },
  // Not _count, for which Prisma counts the attempts of every run in the database.
  attempts: { select: { number: true } },
} satisfies Prisma.RunSelect;

type Row = Prisma.RunGetPayload<{ select: typeof COLUMNS }>;

export type RunSummary = Omit<Row, 'reviews' | 'reviewerStatuses' | 'attempts'> & {
  attempts: number;
  /** The last attempt that added to the fix, once that is ready or applied. */
  acceptedAttempt: number | null;
  /** The findings that block it, by priority. */
  blocking: Record<Priority, number>;
  /** What a person waived on the topic, if this run speaks for it. */
  waived: Record<Priority, number>;
  deadline: Deadline | null;
  noModelLooked: boolean;
  aReviewerFailed: boolean;
};

type Untasked = { runId: string } & Weighed & BlockingThresholds;

/**
 * What the tasks of a topic's latest run do not show: waivers, and open findings that an upgrade or
 * an import brought back after that run had completed.
 */
function findingsWithoutTasks(
  store: Store,
  runs: Pick<Row, 'id' | 'topicId'>[],
): Promise<Untasked[]> {
  return store.sql.$queryRaw`
    SELECT r.id AS "runId", f.status, f.priority, f.confidence, f."taskByHand", f.origin,
      f.demonstration, (r.settings ->> 'block_only_shown')::boolean AS block_only_shown,
      r.settings ->> 'fix_threshold' AS fix_threshold,
      (r.settings ->> 'confidence_threshold')::int AS confidence_threshold
    FROM "Topic" t JOIN "Run" r ON r.id = t."runId" JOIN "Finding" f ON f."topicId" = t.id
    WHERE t.id = ANY(${runs.map(({ topicId }) => topicId)}) AND r.id = ANY(${runs.map(({ id }) => id)})
      AND NOT f.superseded
      AND (f.status = 'waived' OR (f.status = 'open' AND f.carried IS NOT NULL AND r.state = 'complete'))`;
}

/** By run. Most rows of a list have no fix, and cost nothing here. */
async function acceptedAttemptsOf(
  store: Store,
  rows: Row[],
): Promise<Map<string, number | undefined>> {
  const withFix = rows.filter(
    ({ state, attempts }) =>
      attempts.length > 0 && (state === 'ready_to_apply' || state === 'complete'),
  );
  if (withFix.length === 0) return new Map();
  const runs = await store.sql.run.findMany({
    where: { id: { in: withFix.map(({ id }) => id) } },
    select: {
      id: true,
      tasks: { select: { key: true, fixCommit: true } },
      attempts: {
        select: { number: true, keptTasks: true, groups: { select: { outcome: true } } },
        orderBy: { number: 'asc' },
      },
    },
  });
  return new Map(
    runs.map(({ id, attempts, tasks }) => [id, acceptedAttempt(attempts, tasks)?.number]),
  );
}

export function countRuns(store: Store, states: readonly RunState[]): Promise<number> {
  return store.sql.run.count({ where: { state: { in: [...states] } } });
}

/** The runs that last entered one of `states`. Each state is one short range of an index. */
export async function latestRunIds(
  store: Store,
  states: RunState[],
  most: number,
): Promise<string[]> {
  const rows = await store.sql.$queryRaw<{ id: string }[]>`
    SELECT id FROM unnest(${states}::text[]::"RunState"[]) AS wanted(state), LATERAL (
      SELECT id, "stateSince" FROM "Run" WHERE state = wanted.state
      ORDER BY "stateSince" DESC LIMIT ${most}
    ) latest
    ORDER BY "stateSince" DESC LIMIT ${most}`;
  return rows.map(({ id }) => id);
}

/** Runs as a row of a list shows them, in the order of `ids`. */
export async function summariseRuns(store: Store, ids: string[]): Promise<RunSummary[]> {
  const found = await store.sql.run.findMany({ where: { id: { in: ids } }, select: COLUMNS });
  const rows = inOrderOf(ids, found);
  const weighed = new Map((await weighRuns(store, ids)).map((run) => [run.id, run]));
  const untasked = groupBy(await findingsWithoutTasks(store, rows), ({ runId }) => runId);
  const accepted = await acceptedAttemptsOf(store, rows);
  return rows.map(({ reviews, reviewerStatuses, attempts, ...run }) => {
    const own = weighed.get(run.id);
    const others = untasked.get(run.id) ?? [];
    const blocking = countByPriority(others.filter((row) => isBlocker(row, row)));
    for (const priority of PRIORITIES) blocking[priority] += own?.openTasks[priority] ?? 0;
    return {
      ...run,
      attempts: attempts.length,
      acceptedAttempt: accepted.get(run.id) ?? null,
      blocking,
      waived: countByPriority(others.filter(({ status }) => status === 'waived')),
      deadline: own?.deadline ?? null,
      aReviewerFailed: fromJson<ReviewerStatus[]>(reviewerStatuses).some(
        ({ status }) => status === 'failed',
      ),
      noModelLooked:
        reviews.length > 0 && reviews.every((review) => review.reviewerModel === BUILTIN_MODEL),
    };
  });
}
