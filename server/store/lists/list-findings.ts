import type { FindingFilters, Page } from '@/server/domain/list-filters';
import type { Database } from '@/server/store/database/database';
import type { Prisma } from '@/server/store/generated/client';
import { findPage } from './find-page';

const COLUMNS = {
  id: true,
  reviewId: true,
  topicId: true,
  title: true,
  priority: true,
  confidence: true,
  category: true,
  demonstration: true,
  status: true,
  superseded: true,
  branch: true,
  file: true,
  firstLine: true,
  createdAt: true,
  repository: { select: { name: true } },
} satisfies Prisma.FindingSelect;

type Row = Prisma.FindingGetPayload<{ select: typeof COLUMNS }>;
export type ListedFinding = Omit<Row, 'demonstration'> & { isShown: boolean };

export function listFindings(db: Database, filters: FindingFilters): Promise<Page<ListedFinding>> {
  // What a later push resolved is always in a superseded review.
  const withEarlier = filters.scope === 'all' || filters.status === 'resolved';
  const facets = { evidence: filters.evidence, ...(!withEarlier && { superseded: 'false' }) };
  return findPage(db, { table: 'FindingSearch', filters, facets }, async (ids) => {
    const rows = await db.sql.finding.findMany({ where: { id: { in: ids } }, select: COLUMNS });
    return rows.map(({ demonstration, ...row }) => ({ ...row, isShown: demonstration !== null }));
  });
}
