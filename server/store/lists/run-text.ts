import { Prisma } from '@/server/store/generated/client';

const TEXT = Prisma.sql`run_text(id, title, branch, commit)`;

/** That a run's id, title, branch or commit has `word` in it. */
export function runHasWord(word: string): Prisma.Sql {
  return Prisma.sql`strpos(${TEXT}, lower(${word}::text)) > 0`;
}

/** What the index of trigrams can say of that. Null for a word too short to have one. */
export function runMayHaveWord(word: string): Prisma.Sql | null {
  if (Array.from(word).length < 3) return null;
  return Prisma.sql`trigrams(${TEXT}) @> trigrams(lower(${word}::text))`;
}
