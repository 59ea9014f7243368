import { Prisma } from '@/server/store/generated/client';

export type Facets = Record<string, string | undefined>;

// These mirror search_terms() in the search migration.
const SEPARATORS = /[\n\r\t -/:-@[-`{-~‘’“”–—…]+/;
const LONGEST_WORD = 100;
const LONGEST_FACET = 300;

const LONGEST_STUB = 2;
const NARROW_FACETS = ['branch', 'category', 'priority', 'status', 'evidence'];

function lexeme(text: string, longest: number): string {
  const kept = Array.from(text).slice(0, longest).join('');
  return `'${kept.replace(/['\\]/g, '\\$&')}'`;
}

function wordsOf(search: string): string[] {
  return search
    .split(SEPARATORS)
    .filter(Boolean)
    .map((word) => lexeme(word, LONGEST_WORD));
}

function facetsQuery(facets: Facets): string {
  return Object.entries(facets)
    .filter(([, value]) => value)
    .map(([name, value]) => lexeme(`#${name}=${value}`, LONGEST_FACET))
    .join(' & ');
}

function matching(words: string[], facets: Facets): Prisma.Sql {
  const filters = facetsQuery(facets);
  const parts = [
    ...(words.length > 0 ? [Prisma.sql`lower(${words.join(' & ')}::text)::tsquery`] : []),
    ...(filters ? [Prisma.sql`(${filters}::text)::tsquery`] : []),
  ];
  if (parts.length === 0) return Prisma.sql`true`;
  // As a subquery, it is parsed once and not for every row.
  return Prisma.sql`terms @@ (SELECT ${Prisma.join(parts, ' && ')})`;
}

/** Every word must be among a row's `terms`; the last may be unfinished, as while someone types. */
export function searchCondition(search: string, facets: Facets): Prisma.Sql {
  const words = wordsOf(search);
  const last = words.splice(-1).map((word) => `${word}:*`);
  return matching([...words, ...last], facets);
}

/**
 * The condition less a last word of a letter or two, since so many words begin with such a stub
 * that the index is slow to gather them. Null if there is no stub, or nothing narrow beside it.
 */
export function conditionWithoutStub(search: string, facets: Facets): Prisma.Sql | null {
  const stub = search.split(SEPARATORS).findLast(Boolean);
  if (stub === undefined || stub.length > LONGEST_STUB) return null;
  const words = wordsOf(search).slice(0, -1);
  const isNarrow = words.length > 0 || NARROW_FACETS.some((name) => facets[name]);
  return isNarrow ? matching(words, facets) : null;
}
