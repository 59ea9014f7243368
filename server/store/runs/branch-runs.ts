import type { Store } from '@/server/store/database/database';
import { toRun, type Run } from './runs';

/** The branch's runs that a new review of it would follow, newest first. */
export async function currentRunsOfBranch(
  store: Store,
  { repositoryId, branch }: Pick<Run, 'repositoryId' | 'branch'>,
): Promise<Run[]> {
  const rows = await store.sql.run.findMany({
    where: { repositoryId, branch, supersededById: null, state: { not: 'working' } },
    orderBy: { createdAt: 'desc' },
  });
  return rows.map(toRun);
}
