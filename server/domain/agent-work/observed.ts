import type { Carried, KnownFinding, TrackedFinding } from '@/server/domain/findings/finding';

/** Where a review stands before the gates' findings are added to it. */
export interface ReviewSoFar {
  /** The identities of the findings that it reported or carried. */
  standing: string[];
  isBlocked: boolean;
  asksModels: boolean;
  /** The topic's findings that gates raised, which no reviewer can look for. */
  observedEarlier: KnownFinding[];
}

/** What the gates found. With a `failure`, the work cannot count as reviewed. */
export interface Observed {
  findings: TrackedFinding[];
  resolved: string[];
  carried: Map<string, Carried>;
  failure: string | null;
}
