import { setImmediate as nextTurn } from 'node:timers/promises';
import { inBatches } from '@/server/domain/collections';

const ITEMS_IN_A_TURN = 2000;

/** As `map`, for a list so long that requests must be answered meanwhile. */
export async function mapInTurns<Item, Result>(
  items: Item[],
  transform: (item: Item) => Result,
): Promise<Result[]> {
  const results: Result[] = [];
  for (const batch of inBatches(items, ITEMS_IN_A_TURN)) {
    results.push(...batch.map((item) => transform(item)));
    await nextTurn();
  }
  return results;
}
