import * as z from 'zod';

/** Enough of a finding to know it again in a data folder that never saw it. */
const printSchema = z.object({
  /** Its identity when it was first said. People name it by the start of this. */
  key: z.string(),
  /** The rule that raised it, or for an opinion its category. */
  kind: z.string(),
  file: z.string().nullable(),
  title: z.string(),
  /** Hashes of its lines of code. */
  code: z.array(z.string()),
});
export type Print = z.infer<typeof printSchema>;

const summarySchema = z.object({
  is: z.literal('summary'),
  commit: z.string(),
  open: z.array(printSchema),
  /** What was open at the push before. Null at the first. */
  before: z.array(printSchema).nullable(),
  dismissed: z.array(printSchema.extend({ by: z.string(), reason: z.string() })),
  /** Keys whose threads we have resolved once. A person may open such a thread again. */
  closed: z.array(z.string()),
});
export type SaidSummary = z.infer<typeof summarySchema>;

/** Each of our comments carries one, so the pull request itself records what has been said. */
export const markSchema = z.discriminatedUnion('is', [
  summarySchema,
  printSchema.extend({ is: z.literal('finding') }),
  /** Something that is said once, such as the answer to a comment. */
  z.object({ is: z.literal('note'), key: z.string() }),
]);
export type Mark = z.infer<typeof markSchema>;

export function nameOf({ key }: Pick<Print, 'key'>): string {
  return key.slice(0, 6);
}

function isSameCode(a: Print, b: Print): boolean {
  return a.code.length > 0 && a.code.join() === b.code.join();
}

function sharesCode(a: Print, b: Print): boolean {
  return a.code.some((line) => b.code.includes(line));
}

// From the surest. Rules give many findings one title, so a title alone counts only without code.
const LIKENESSES: ((a: Print, b: Print) => boolean)[] = [
  (a, b) => a.key === b.key,
  (a, b) => a.kind === b.kind && a.file === b.file && isSameCode(a, b),
  (a, b) => a.kind === b.kind && a.file === b.file && sharesCode(a, b),
  (a, b) => a.kind === b.kind && a.title === b.title && isSameCode(a, b),
  (a, b) => a.file === b.file && a.title === b.title && a.code.length + b.code.length === 0,
];

/** For each finding of now, the one said earlier that it continues. None is continued twice. */
export function matchSaid(now: Print[], said: Print[]): (Print | undefined)[] {
  const left = new Map(said.map((print) => [print.key, print]));
  const found: (Print | undefined)[] = now.map(() => undefined);
  for (const isAlike of LIKENESSES) {
    for (const [at, print] of now.entries()) {
      if (found[at]) continue;
      const match = [...left.values()].find((earlier) => isAlike(print, earlier));
      if (match) left.delete(match.key);
      found[at] = match;
    }
  }
  return found;
}
