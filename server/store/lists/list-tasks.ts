import type { ListFilters, Page } from '@/server/domain/list-filters';
import type { Database } from '@/server/store/database/database';
import type { Prisma } from '@/server/store/generated/client';
import { findPage } from './find-page';

const COLUMNS = {
  id: true,
  key: true,
  subject: true,
  status: true,
  createdAt: true,
  repository: { select: { name: true } },
  finding: { select: { priority: true, branch: true, topicId: true, file: true } },
} satisfies Prisma.TaskSelect;

export type ListedTask = Prisma.TaskGetPayload<{ select: typeof COLUMNS }>;

export function listTasks(db: Database, filters: ListFilters): Promise<Page<ListedTask>> {
  return findPage(db, { table: 'TaskSearch', filters }, (ids) =>
    db.sql.task.findMany({ where: { id: { in: ids } }, select: COLUMNS }),
  );
}
