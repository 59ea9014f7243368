import { nearestEntry, rawPathIn, treeEntries } from '@/server/git/files/tree-entries';
import { differences, withEntries } from '@/server/git/patches/patches';

/**
 * A fixer is told each name as text. Where the name is not UTF-8, writing to that text makes a twin
 * beside the real file, and the two look alike to every gate. This puts the work where it was meant.
 */
export async function keepNames(repo: string, base: string, tree: string): Promise<string> {
  const written = (await differences(repo, base, tree)).filter(
    ({ mode, raw }) => Number(mode) !== 0 && /\P{ASCII}/u.test(raw),
  );
  if (written.length === 0) return tree;
  const [older, newer] = await Promise.all([treeEntries(repo, base), treeEntries(repo, tree)]);
  const [had, has] = [new Set(older.map(({ raw }) => raw)), new Set(newer.map(({ raw }) => raw))];
  const moves = written.flatMap((entry) => {
    const known = nearestEntry(older, entry.path);
    const isTwin = known && has.has(known.raw) && !entry.raw.startsWith(known.raw);
    if (!isTwin || had.has(entry.raw)) return [];
    return [
      { ...entry, mode: '0' },
      { ...entry, raw: rawPathIn(older, entry.path) },
    ];
  });
  return moves.length > 0 ? withEntries(repo, tree, moves) : tree;
}
