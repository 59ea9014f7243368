import * as z from 'zod';
import { FINDING_STATUSES } from './findings/finding';
import { PRIORITIES } from './findings/priority';
import { TASK_STATUSES } from './findings/task';
import { REVIEW_STATUSES } from './reviews/review-document';
import { REVIEW_TYPES } from './reviews/review-type';
import { RUN_STATES } from './runs/state-machine';

export const LONGEST_SEARCH = 200;
const MOST_VALUES = 100;

export const SORTS = ['newest', 'oldest', 'priority'] as const;
export type Sort = (typeof SORTS)[number];

/** A filter keeps the rows that have any of its values. */
export type Filter<Value = string> = Value | Value[] | undefined;

export function valuesOf<Value extends string>(filter: Filter<Value>): Value[] {
  if (Array.isArray(filter)) return filter.filter(Boolean);
  return filter ? [filter] : [];
}

function oneOrMore<Value>(
  one: z.ZodType<Value, Value>,
  expected: string,
): z.ZodOptional<z.ZodType<Value | Value[], Value | Value[]>> {
  const error = `Invalid input: expected ${expected}, or a list of those`;
  return z.union([one, z.array(one).max(MOST_VALUES)], { error }).optional();
}

function among<const Value extends string>(
  values: readonly Value[],
): ReturnType<typeof oneOrMore<Value>> {
  return oneOrMore<Value>(z.enum(values), `one of ${values.join(', ')}`);
}

const names = oneOrMore(z.string(), 'text');
const cursor = z.string().regex(/^(\d\.)?-?\d{1,14}_[\w-]+$/, 'Start again from the first page');

const listSchema = z.object({
  q: z.string().max(LONGEST_SEARCH).optional(),
  repository: names,
  /** A branch's whole name selects that branch. Anything else is taken as a part of a name. */
  branch: names,
  reviewer: among(REVIEW_TYPES),
  priority: among(PRIORITIES),
  category: names,
  sort: z.enum(SORTS).optional(),
  /** The page that follows, or precedes, the row that the cursor names. */
  after: cursor.optional(),
  before: cursor.optional(),
});

export const reviewListSchema = listSchema.extend({ status: among(REVIEW_STATUSES) });
export const taskListSchema = listSchema.extend({ status: among(TASK_STATUSES) });
export const findingListSchema = listSchema.extend({
  status: among(FINDING_STATUSES),
  /** `shown` keeps the findings that have a demonstration. */
  evidence: z.literal('shown').optional(),
  /** `all` adds the findings of superseded reviews. */
  scope: z.literal('all').optional(),
});
export const runListSchema = listSchema
  .omit({ reviewer: true, priority: true, category: true })
  .extend({ status: among(RUN_STATES), sort: z.enum(SORTS).exclude(['priority']).optional() });

export type RunFilters = z.infer<typeof runListSchema>;
export type ListFilters = z.infer<typeof listSchema> & { status?: Filter };
export type FindingFilters = z.infer<typeof findingListSchema>;

export interface Page<Row> {
  rows: Row[];
  /** Cursors for `before` and `after`, whatever the order; null at that end of the list. */
  newer: string | null;
  older: string | null;
}
