import * as z from 'zod';
import { EXPERIMENTS } from '@/server/domain/findings/demonstration';
import { PROOF_RULES } from '@/server/domain/findings/finding';
import { PRIORITIES } from '@/server/domain/findings/priority';
import type { ReviewDocument } from './review-document';

/** The key of a review file's JSON block under which the record stands. */
export const RECORD_KEY = 'fixpoint';

const hash = z.string().regex(/^[\da-f]{4,64}$/);
const line = z.int32().positive();
const name = z.string().max(500);

const originSchema = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('rule'), rule: name, hasRewrite: z.boolean() }),
  z.object({ kind: z.literal('model'), model: name }),
  z.object({ kind: z.literal('sarif'), tool: name, rule: name, analyzer: name.nullable() }),
  z.object({ kind: z.literal('coverage') }),
  z.object({ kind: z.literal('experiment'), rule: z.enum(EXPERIMENTS) }),
  z.object({ kind: z.literal('traces'), rule: name }),
  z.object({ kind: z.literal('external'), source: name }),
  z.object({
    kind: z.literal('proof'),
    rule: z.enum(PROOF_RULES),
    since: hash,
    check: z.string().optional(),
    tests: z.array(z.string()).optional(),
  }),
]);

const findingSchema = z.object({
  identity: z
    .string()
    .regex(/^[\w-]{1,64}$/)
    .optional(),
  origin: originSchema.optional(),
  raised_by: z.array(z.string()).optional(),
  lifecycle: z.enum(['new', 'ongoing', 'regressed']).optional(),
  evidence: z.string().nullable().optional(),
  reported_priority: z.enum(PRIORITIES).optional(),
  reopened: z.boolean().optional(),
  task_by_hand: z.boolean().optional(),
  task_cancelled: z.boolean().optional(),
  carried: z
    .object({
      commit: hash,
      base: hash.nullable(),
      reason: z.string(),
      file: z.string().nullable(),
      lines: z.tuple([line, line]).nullable(),
      evidence: z.string().nullable(),
    })
    .optional(),
});

const operationSchema = z.object({
  name: z.string(),
  calls: z.number(),
  errors: z.number(),
  tokens: z.number(),
  costUsd: z.number().nullable(),
  p50Ms: z.number(),
  p95Ms: z.number(),
  p99Ms: z.number(),
});

const linesByPath = z.record(z.string(), z.array(z.number())).optional();

const detailsSchema = z.object({
  opening: z.string().optional(),
  uncoveredLines: linesByPath,
  coveredLines: linesByPath,
  pinnedLines: linesByPath,
  filesRead: z.array(z.string()).optional(),
  traceStats: z
    .object({
      traces: z.number(),
      operations: z.array(operationSchema),
      errorClusters: z.array(
        z.object({ message: z.string(), operation: z.string(), count: z.number() }),
      ),
    })
    .optional(),
});

const recordSchema = z.object({
  run: z
    .object({
      started: z.iso.datetime(),
      title: z.string(),
      topic: z.string().min(1).max(1000),
      commit: hash,
      base: hash.nullable(),
    })
    .optional(),
  /** How the run ended, where the findings alone would not lead to it. */
  outcome: z.enum(['complete', 'superseded', 'cancelled', 'waived']).optional(),
  details: detailsSchema.optional(),
  /** By the findings' ids. */
  findings: z.record(z.string(), findingSchema).optional(),
});

/** What a review file holds beyond its format, so that importing it brings back the topic as it was. */
export type ReviewRecord = z.infer<typeof recordSchema>;
export type FindingRecord = z.infer<typeof findingSchema>;

/** Empty for a file that has none. Null for one whose record cannot be read. */
export function recordOf({ extra }: Pick<ReviewDocument, 'extra'>): ReviewRecord | null {
  return recordSchema.safeParse(extra.json?.[RECORD_KEY] ?? {}).data ?? null;
}
