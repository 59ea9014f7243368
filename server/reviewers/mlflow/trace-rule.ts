import type { Priority } from '@/server/domain/findings/priority';
import type { CATEGORIES } from '@/server/domain/reviews/review-type';
import type { Config } from '@/server/domain/settings/config';
import type { Call } from './calls';

export type Limits = Config['mlflow'];

export interface Problem {
  priority: Priority;
  confidence: number;
  /** It identifies the finding from run to run, so it holds no measured figure. */
  title: string;
  description: string;
  suggestion: string;
  /** The calls that show it, the clearest first. */
  calls: Call[];
}

export interface TraceRule {
  id: string;
  category: (typeof CATEGORIES.mlflow)[number];
  find(calls: Call[], limits: Limits): Problem[];
}

/** Fewer traces than this may be bad luck, and never block. */
export const PATTERN_TRACES = 3;

export function traceIds(calls: Call[]): string[] {
  return [...new Set(calls.map(({ trace }) => trace.id))];
}

/** A limit that is broken as a rule blocks; one that is broken now and then does not. */
export function priorityOfBreaches(breaches: Call[], all: Call[]): Priority {
  const isUsual = breaches.length * 2 > all.length;
  return isUsual && traceIds(breaches).length >= PATTERN_TRACES ? 'P1' : 'P2';
}
