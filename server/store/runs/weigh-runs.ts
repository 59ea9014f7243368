import { countByPriority, type Priority } from '@/server/domain/findings/priority';
import { firstDeadline, type Deadline } from '@/server/domain/runs/sla';
import type { RunState } from '@/server/domain/runs/state-machine';
import type { Store } from '@/server/store/database/database';
import { Prisma } from '@/server/store/generated/client';

/** A run's open tasks of one priority, and when the oldest of their findings appeared. */
interface Blockers {
  priority: Priority;
  tasks: number;
  sinceMs: number;
}

/** As little of a run as it takes to count and order it. */
export interface WeighedRun {
  id: string;
  state: RunState;
  deadline: Deadline | null;
  openTasks: Record<Priority, number>;
}

/** A finding's clock runs from when it last appeared, so that another push does not reset it. */
async function weighRunsWhere(store: Store, condition: Prisma.Sql): Promise<WeighedRun[]> {
  const rows = await store.sql.$queryRaw<
    (Pick<WeighedRun, 'id' | 'state'> & { blockers: Blockers[] })[]
  >`
    SELECT r.id, r.state, (
      SELECT coalesce(json_agg(by_priority), '[]') FROM (
        SELECT f.priority, count(*) AS tasks, round(1000 * date_part('epoch', min(coalesce(
          CASE WHEN f.lifecycle = 'ongoing' THEN (
            SELECT max(e."createdAt") FROM "Finding" e
            WHERE (e."topicId", e.identity) = (f."topicId", f.identity)
              AND e.lifecycle <> 'ongoing' AND e."createdAt" <= f."createdAt"
          ) END, f."createdAt"
        )))) AS "sinceMs"
        FROM "Task" t JOIN "Finding" f ON f.id = t."findingId"
        WHERE t."runId" = r.id AND t.status IN ('pending', 'in_progress') GROUP BY 1
      ) by_priority
    ) AS blockers
    FROM "Run" r WHERE ${condition} ORDER BY r."createdAt", r.id`;
  return rows.map(({ id, state, blockers }) => {
    const openTasks = countByPriority([]);
    for (const { priority, tasks } of blockers) openTasks[priority] = tasks;
    const clocks = blockers.map(({ priority, sinceMs }) => ({
      priority,
      since: new Date(sinceMs),
    }));
    return { id, state, openTasks, deadline: firstDeadline(clocks) };
  });
}

/** Every run in one of `states`, the oldest first. */
export function weighRunsIn(store: Store, states: RunState[]): Promise<WeighedRun[]> {
  return weighRunsWhere(store, Prisma.sql`state = ANY(${states}::"RunState"[])`);
}

export function weighRuns(store: Store, ids: string[]): Promise<WeighedRun[]> {
  return weighRunsWhere(store, Prisma.sql`id = ANY(${ids})`);
}
