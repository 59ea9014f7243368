import type { Store } from '@/server/store/database/database';
import { toFinding, type Finding } from '@/server/store/findings/findings';

// An import may make hundreds of runs, and a statement costs far more than a row. So each of
// these takes the same few statements for any number of runs.

export async function openFindingsWithoutTask(tx: Store, runIds: string[]): Promise<Finding[]> {
  const rows = await tx.sql.finding.findMany({
    where: { runId: { in: runIds }, status: 'open', superseded: false, task: null },
    orderBy: [{ reviewType: 'asc' }, { position: 'asc' }],
  });
  return rows.map(toFinding);
}

/** A run without any has no entry. */
export async function countPendingTasks(tx: Store, runIds: string[]): Promise<Map<string, number>> {
  const groups = await tx.sql.task.groupBy({
    by: 'runId',
    where: { runId: { in: runIds }, status: 'pending' },
    _count: true,
  });
  return new Map(groups.map(({ runId, _count }) => [runId, _count]));
}
