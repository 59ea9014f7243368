import * as z from 'zod';

/** In the inbox's order: a group for each state that needs a person, then all the others. */
export const INBOX_GROUPS = [
  'escalated',
  'awaiting_approval',
  'ready_to_apply',
  'failed',
  'in_progress',
] as const;
export type InboxGroup = (typeof INBOX_GROUPS)[number];

export const INBOX_PAGE_SIZE = 20;

export const pageNumber = z.int32().min(1);

/** The page of each group, counted from 1. A group that is left out is at its first. */
export const inboxPagesSchema = z.partialRecord(z.enum(INBOX_GROUPS), pageNumber);
export type InboxPages = z.infer<typeof inboxPagesSchema>;
