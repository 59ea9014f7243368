import { groupBy } from '@/server/domain/collections';
import type { ReviewerStatus } from '@/server/domain/reviews/review-type';
import type { RunState } from '@/server/domain/runs/state-machine';
import type { Store } from '@/server/store/database/database';
import { fromJson } from '@/server/store/database/storable';
import type { Finding } from '@/server/store/findings/findings';
import type { Prisma } from '@/server/store/generated/client';

/** One run of a topic, and what it changed among the topic's findings. */
export interface Look {
  id: string;
  title: string;
  state: RunState;
  commit: string;
  uncommitted: boolean;
  reviewerStatuses: ReviewerStatus[];
  createdAt: Date;
  /** By how it first or again reported them, and those that it fixed or found gone. */
  changes: { change: 'new' | 'regressed' | 'resolved'; finding: ChangedFinding }[];
}

type ChangedFinding = Pick<Finding, 'id' | 'reviewId' | 'title' | 'priority' | 'file'>;

const RUN = {
  id: true,
  title: true,
  state: true,
  commit: true,
  uncommitted: true,
  reviewerStatuses: true,
  createdAt: true,
} as const;
const FINDING = {
  id: true,
  reviewId: true,
  title: true,
  priority: true,
  file: true,
  runId: true,
  lifecycle: true,
  resolvedBy: true,
} as const;

/** The topic's newest runs, newest first. */
export async function looksAt(store: Store, topicId: string, most: number): Promise<Look[]> {
  const runs = await store.sql.run.findMany({
    where: { topicId },
    select: RUN,
    orderBy: { createdAt: 'desc' },
    take: most,
  });
  const ids = { in: runs.map(({ id }) => id) };
  const findings = (
    where: Prisma.FindingWhereInput,
  ): Promise<Prisma.FindingGetPayload<{ select: typeof FINDING }>[]> =>
    store.sql.finding.findMany({
      where,
      select: FINDING,
      orderBy: [{ priority: 'asc' }, { id: 'asc' }],
    });
  const [raised, resolved] = await Promise.all([
    findings({ runId: ids, lifecycle: { not: 'ongoing' }, status: { not: 'filtered' } }),
    findings({ resolvedBy: ids }),
  ]);
  const changes = groupBy(
    [
      ...raised.map(({ runId, lifecycle, resolvedBy: _by, ...finding }) => ({
        runId,
        change: lifecycle === 'new' ? ('new' as const) : ('regressed' as const),
        finding,
      })),
      ...resolved.map(({ runId: _own, lifecycle: _lifecycle, resolvedBy, ...finding }) => ({
        runId: resolvedBy,
        change: 'resolved' as const,
        finding,
      })),
    ],
    ({ runId }) => runId,
  );
  return runs.map((run) => ({
    ...run,
    reviewerStatuses: fromJson(run.reviewerStatuses),
    changes: changes.get(run.id)?.map(({ change, finding }) => ({ change, finding })) ?? [],
  }));
}
