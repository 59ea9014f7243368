import { z } from 'zod';

/** A part of the address that a list cannot use. */
export interface BadValue {
  name: string;
  value: string;
  /** Whether the list has a filter of that name at all. */
  isFilter: boolean;
}

/** The parameter that holds the ids of the ticked rows. */
export const SELECTED = 'selected';

/** Both `priority=P0,P1` and `priority=P0&priority=P1` give two values. */
export function valuesIn(params: Pick<URLSearchParams, 'getAll'>, name: string): string[] {
  const values = params.getAll(name).flatMap((value) => value.split(','));
  return [...new Set(values.map((value) => value.trim()).filter(Boolean))];
}

/** The query string as a list's input, without the values that its schema refuses. */
export function readFilters<Schema extends z.ZodObject>(
  schema: Schema,
  params: Pick<URLSearchParams, 'getAll' | 'keys'>,
): { filters: z.infer<Schema>; bad: BadValue[] } {
  const fields = new Map(Object.entries<z.ZodType>(schema.shape));
  const filters: Record<string, unknown> = {};
  const bad: BadValue[] = [];
  for (const name of new Set(params.keys())) {
    if (name === SELECTED) continue;
    const field = fields.get(name) ?? z.never();
    const takesSeveral = field.safeParse([]).success;
    const given = takesSeveral ? valuesIn(params, name) : params.getAll(name).filter(Boolean);
    const valid = given.filter((value) => field.safeParse(value).success);
    const used = takesSeveral ? valid : valid.slice(0, 1);
    if (used.length > 0) filters[name] = takesSeveral ? used : used[0];
    for (const value of given)
      if (!used.includes(value)) bad.push({ name, value, isFilter: fields.has(name) });
  }
  return { filters: filters as z.infer<Schema>, bad };
}
