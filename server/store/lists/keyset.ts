import { inOrderOf } from '@/server/domain/collections';
import type { ListFilters, Page } from '@/server/domain/list-filters';
import { Prisma } from '@/server/store/generated/client';

export const PAGE_SIZE = 50;

export interface Place {
  id: string;
  createdAt: Date;
  /** A list that is sorted by priority is a band of rows for each, one after another. */
  band?: number;
}

type Paging = Pick<ListFilters, 'after' | 'before' | 'sort'>;

interface Keyset {
  order: Prisma.Sql;
  start: Prisma.Sql;
  /** The band that `start` is in. */
  band: number;
}

function cursorOf(place: Place | undefined): string | null {
  if (!place) return null;
  return `${place.band ? `${place.band}.` : ''}${place.createdAt.getTime()}_${place.id}`;
}

/**
 * The order to read in and where to begin. Newest first, rows stored together keep the order of
 * their ids, which puts a review's most serious findings first.
 */
export function keyset({ after, before, sort }: Paging): Keyset {
  const isRising = Boolean(before) !== (sort === 'oldest');
  const order = Prisma.raw(isRising ? '"createdAt", id DESC' : '"createdAt" DESC, id');
  const [, band = 0, time, id] = /^(?:(\d)\.)?(-?\d+)_(.+)$/.exec(before ?? after ?? '') ?? [];
  if (!id) return { order, start: Prisma.sql`true`, band: 0 };
  const at = Prisma.sql`${new Date(Number(time)).toISOString()}::text::timestamptz`;
  const start = isRising
    ? Prisma.sql`"createdAt" >= ${at} AND ("createdAt" > ${at} OR id < ${id})`
    : Prisma.sql`"createdAt" <= ${at} AND ("createdAt" < ${at} OR id > ${id})`;
  return { order, start, band: sort === 'priority' ? Number(band) : 0 };
}

/** `read` is in the order of `keyset`, and longer than a page if there is more. */
export function toPage(read: Place[], { after, before }: Paging): Page<Place> {
  const hasMore = read.length > PAGE_SIZE;
  const rows = read.slice(0, PAGE_SIZE);
  if (before) rows.reverse();
  return {
    rows,
    newer: (before ? hasMore : after) ? cursorOf(rows[0]) : null,
    older: before || hasMore ? cursorOf(rows.at(-1)) : null,
  };
}

/** Puts rows in the places of a page. `load` fetches those with the given ids, in any order. */
export async function fillPage<Row extends { id: string }>(
  page: Page<Place>,
  load: (ids: string[]) => Promise<Row[]>,
): Promise<Page<Row>> {
  const ids = page.rows.map(({ id }) => id);
  return { ...page, rows: inOrderOf(ids, await load(ids)) };
}
