import { valuesOf, type Filter } from '@/server/domain/list-filters';
import { Prisma } from '@/server/store/generated/client';

export type Facets = Record<string, Filter>;

export interface Wanted {
  search: string;
  /** A word of a repository's name finds all its rows. Names are no terms, since they can change. */
  repositories: { id: string; name: string }[];
  facets: Facets;
  /** Further parts of a tsquery, which must all hold. */
  clauses: string[];
}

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

export function facet(name: string, value: string): string {
  return lexeme(`#${name}=${value}`, LONGEST_FACET);
}

export function anyOf(parts: string[]): string {
  return `(${parts.join(' | ')})`;
}

function wordsOf(text: string): string[] {
  return text.split(SEPARATORS).filter(Boolean);
}

/** A part of a tsquery for each word. The last may be unfinished, as while someone types. */
function wordQueries({ search, repositories }: Wanted): string[] {
  return wordsOf(search).map((word, index, all) => {
    const isLast = index === all.length - 1;
    const fits = (part: string): boolean =>
      isLast ? part.startsWith(word.toLowerCase()) : part === word.toLowerCase();
    const named = repositories.filter(({ name }) => wordsOf(name.toLowerCase()).some(fits));
    return anyOf([
      lexeme(word, LONGEST_WORD) + (isLast ? ':*' : ''),
      ...named.map(({ id }) => facet('repository', id)),
    ]);
  });
}

function matching(words: string[], { facets, clauses }: Wanted): Prisma.Sql {
  const chosen = Object.entries(facets)
    .map(([name, filter]) => valuesOf(filter).map((value) => facet(name, value)))
    .filter((values) => values.length > 0);
  const filters = [...chosen.map(anyOf), ...clauses].join(' & ');
  const parts = [
    ...(words.length > 0 ? [Prisma.sql`lower(${words.join(' & ')}::text)::tsquery`] : []),
    ...(filters ? [Prisma.sql`(${filters}::text)::tsquery`] : []),
  ];
  if (parts.length === 0) return Prisma.sql`true`;
  // As a subquery, it is parsed once and not for every row.
  return Prisma.sql`terms @@ (SELECT ${Prisma.join(parts, ' && ')})`;
}

/** Every word, and a value of every facet, must be among a row's `terms`. */
export function searchCondition(wanted: Wanted): Prisma.Sql {
  return matching(wordQueries(wanted), wanted);
}

/**
 * The condition less a last word of a letter or two, since so many words begin with such a stub
 * that the index is slow to gather them. Null if there is no stub, or nothing narrow beside it.
 */
export function conditionWithoutStub(wanted: Wanted): Prisma.Sql | null {
  const stub = wordsOf(wanted.search).at(-1);
  if (stub === undefined || stub.length > LONGEST_STUB) return null;
  const words = wordQueries(wanted).slice(0, -1);
  const isNarrow =
    words.length > 0 || NARROW_FACETS.some((name) => valuesOf(wanted.facets[name]).length > 0);
  return isNarrow ? matching(words, wanted) : null;
}
