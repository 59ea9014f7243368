import { randomBytes } from 'node:crypto';
import { inBatches } from '@/server/domain/collections';
import { mapInTurns } from '@/server/platform/map-in-turns';
import { Prisma } from '@/server/store/generated/client';
import type { Store } from './database';
import { storable } from './storable';

const ROWS_IN_A_MESSAGE = 250;

interface Stamp {
  id: string;
  createdAt: Date;
}

/** A UUID of version 7 that sorts by time, then by `index`. */
function orderedId(time: Date, index: number): string {
  const clock = time.getTime().toString(16).padStart(12, '0');
  const counter = index.toString(16).padStart(6, '0');
  const tail = `7${counter.slice(0, 3)}-8${counter.slice(3)}-${randomBytes(6).toString('hex')}`;
  return `${clock.slice(0, 8)}-${clock.slice(8)}-${tail}`;
}

/**
 * Inserts rows that all have the same columns, and returns them with their ids. They travel as
 * JSON: createMany binds every field by itself, which takes seconds for thousands of rows.
 */
export async function insertRows<Row extends { id?: string }>(
  tx: Store,
  table: 'Finding' | 'Task',
  drafts: Row[],
): Promise<(Row & Stamp)[]> {
  const createdAt = new Date();
  const rows = await mapInTurns(drafts, (draft, index) => ({
    ...storable(draft),
    id: draft.id ?? orderedId(createdAt, index),
    createdAt,
  }));
  if (!rows[0]) return [];
  const name = Prisma.raw(`"${table}"`);
  const columns = Prisma.join(Object.keys(rows[0]).map((column) => Prisma.raw(`"${column}"`)));
  for (const batch of inBatches(rows, ROWS_IN_A_MESSAGE)) {
    await tx.sql.$executeRaw`
      INSERT INTO ${name} (${columns})
      SELECT ${columns} FROM json_populate_recordset(NULL::${name}, ${JSON.stringify(batch)}::text::json)`;
  }
  return rows;
}
