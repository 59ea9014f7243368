import { valuesOf, type FindingFilters, type Page } from '@/server/domain/list-filters';
import type { Database } from '@/server/store/database/database';
import type { Prisma } from '@/server/store/generated/client';
import { findPage } from './find-page';
import { anyOf, facet } from './search-query';

const COLUMNS = {
  id: true,
  runId: true,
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
  task: { select: { key: true, status: true } },
} satisfies Prisma.FindingSelect;

type Row = Prisma.FindingGetPayload<{ select: typeof COLUMNS }>;
export type ListedFinding = Omit<Row, 'demonstration'> & { isShown: boolean };

export function listFindings(db: Database, filters: FindingFilters): Promise<Page<ListedFinding>> {
  const listed = [facet('superseded', 'false')];
  // What a later push resolved is always in a superseded review.
  if (valuesOf(filters.status).includes('resolved')) listed.push(facet('status', 'resolved'));
  const clauses = filters.scope === 'all' ? [] : [anyOf(listed)];
  const facets = { evidence: filters.evidence };
  return findPage(db, { table: 'FindingSearch', filters, facets, clauses }, async (ids) => {
    const rows = await db.sql.finding.findMany({ where: { id: { in: ids } }, select: COLUMNS });
    return rows.map(({ demonstration, ...row }) => ({ ...row, isShown: demonstration !== null }));
  });
}
