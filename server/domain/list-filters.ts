import { z } from 'zod';
import { FINDING_STATUSES } from './findings/finding';
import { PRIORITIES } from './findings/priority';
import { TASK_STATUSES } from './findings/task';
import { REVIEW_STATUSES } from './reviews/review-document';
import { REVIEW_TYPES } from './reviews/review-type';
import { RUN_STATES } from './runs/state-machine';

export const LONGEST_SEARCH = 200;

const cursor = z.string().regex(/^-?\d{1,14}_[\w-]+$/, 'Start again from the first page');

const listSchema = z.object({
  q: z.string().max(LONGEST_SEARCH).optional(),
  repository: z.string().optional(),
  branch: z.string().optional(),
  reviewer: z.enum(REVIEW_TYPES).optional(),
  priority: z.enum(PRIORITIES).optional(),
  category: z.string().optional(),
  /** The page that follows, or precedes, the row that the cursor names. */
  after: cursor.optional(),
  before: cursor.optional(),
});

export const reviewListSchema = listSchema.extend({ status: z.enum(REVIEW_STATUSES).optional() });
export const taskListSchema = listSchema.extend({ status: z.enum(TASK_STATUSES).optional() });
export const findingListSchema = listSchema.extend({
  status: z.enum(FINDING_STATUSES).optional(),
  /** `shown` keeps the findings that have a demonstration. */
  evidence: z.literal('shown').optional(),
  /** `all` adds the findings of superseded reviews. */
  scope: z.literal('all').optional(),
});
export const runListSchema = listSchema
  .omit({ reviewer: true, priority: true, category: true })
  .extend({ status: z.enum(RUN_STATES).optional() });

export type RunFilters = z.infer<typeof runListSchema>;
export type ListFilters = z.infer<typeof listSchema> & { status?: string };
export type FindingFilters = z.infer<typeof findingListSchema>;

export interface Page<Row> {
  rows: Row[];
  /** Cursors for `before` and `after`; null at that end of the list. */
  newer: string | null;
  older: string | null;
}
