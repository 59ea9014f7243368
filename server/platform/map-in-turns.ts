import { setImmediate as nextTurn } from 'node:timers/promises';
import { inBatches } from '@/server/domain/collections';

const ITEMS_IN_A_TURN = 500;

/** As `map`, for a list so long that requests must be answered meanwhile. */
export async function mapInTurns<Item, Result>(
  items: Item[],
  transform: (item: Item, index: number) => Result,
): Promise<Result[]> {
  const results: Result[] = [];
  for (const batch of inBatches(items, ITEMS_IN_A_TURN)) {
    if (items.length > ITEMS_IN_A_TURN) await nextTurn();
    for (const item of batch) results.push(transform(item, results.length));
  }
  return results;
}
