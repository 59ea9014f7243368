import type { PatchedFile } from '@/server/fixers/verify/gates/examine';

const COMMENT_LINE = /^\s*(\/\/|\/\*|\*(\s|\/|$)|#(?![[!]))/;
const PROSE = /\.(md|mdx|rst|txt|adoc)$/i;

export function isProse(path: string): boolean {
  return PROSE.test(path);
}

export function codeLines(text: string | null): string[] {
  return (text ?? '').split('\n').filter((line) => line.trim() !== '' && !COMMENT_LINE.test(line));
}

export function withoutComments(file: PatchedFile): Pick<PatchedFile, 'before' | 'after'> {
  return { before: codeLines(file.before).join('\n'), after: codeLines(file.after).join('\n') };
}

/** The items of `items` that are left once each of `others` has cancelled one like it. */
export function surplus<T>(items: T[], others: T[], keyOf: (item: T) => string): T[] {
  const unused = new Map<string, number>();
  for (const key of others.map(keyOf)) unused.set(key, (unused.get(key) ?? 0) + 1);
  return items.filter((item) => {
    const left = unused.get(keyOf(item)) ?? 0;
    unused.set(keyOf(item), left - 1);
    return left <= 0;
  });
}

/** The matches of a global pattern that a patch added. One that merely moved is not among them. */
export function newMatches(file: Pick<PatchedFile, 'before' | 'after'>, pattern: RegExp): string[] {
  const matches = (text: string | null): string[] => text?.match(pattern) ?? [];
  const added = surplus(matches(file.after), matches(file.before), (match) => match.trim());
  return [...new Set(added.map((match) => match.trim()))];
}
