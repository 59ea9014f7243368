import { closest, distance } from 'fastest-levenshtein';

/** A sentence for each of `disabled` that would switch nothing off, with the id that was likely meant. */
export function unknownRuleWarnings(disabled: string[], known: string[]): string[] {
  return [...new Set(disabled)]
    .filter((id) => !known.includes(id))
    .map((id) => {
      const nearest = closest(id, known);
      const advice =
        distance(id, nearest) <= nearest.length / 3
          ? `Did you mean "${nearest}"?`
          : "Unless it is a repository's own, it switches nothing off.";
      return `"${id}" is not a known rule. ${advice}`;
    });
}
