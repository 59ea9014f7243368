import type { ReviewType } from '@/server/domain/reviews/review-type';
import type { Demonstration, Experiment } from './demonstration';
import type { Priority } from './priority';

/** First and last line, both included, counted from 1. */
export type LineRange = [number, number];

export const PROOF_RULES = [
  'syntax-error',
  'broken-test',
  'failing-check',
  'weakened-test',
  'rejected-fix',
] as const;

/** A gate that an agent's work did not pass. */
export type ProofOrigin = {
  kind: 'proof';
  rule: (typeof PROOF_RULES)[number];
  /** The commit that the work was compared with. */
  since: string;
  /** The line of `checks` or `setup` that showed it, and the ids of the tests that must pass there. */
  check?: string;
  tests?: string[];
};

/** What raised a finding, and therefore what must judge its fix. */
export type FindingOrigin =
  | { kind: 'rule'; rule: string; hasRewrite: boolean }
  | { kind: 'model'; model: string }
  /** `analyzer` names the configured command that can produce the report again. */
  | { kind: 'sarif'; tool: string; rule: string; analyzer: string | null }
  | { kind: 'coverage' }
  | { kind: 'experiment'; rule: Experiment }
  | { kind: 'traces'; rule: string }
  | { kind: 'external'; source: string }
  | ProofOrigin;

export const SECRET_RULE = 'committed-secret';

/** Why a finding is kept for the record but cannot block. */
export type FindingFilter =
  | { kind: 'ungrounded'; reason: string }
  | { kind: 'refuted'; reason: string }
  | { kind: 'duplicate'; reason: string; ofIdentity: string };

export interface FindingDraft {
  reviewType: ReviewType;
  /** One of CATEGORIES, except in imported reviews, whose categories are kept as written. */
  category: string;
  priority: Priority;
  confidence: number;
  file: string | null;
  lines: LineRange | null;
  title: string;
  description: string;
  suggestion: string;
  /** The code at `lines`, with secrets masked. */
  evidence: string | null;
  traces: string[];
  origin: FindingOrigin;
  demonstration?: Demonstration | null;
}

export const JUDGEMENTS: FindingOrigin['kind'][] = ['model', 'external'];

/** Whether a finding is someone's opinion, where the others are computed and repeatable. */
export function isJudgement({ origin }: { origin: Pick<FindingOrigin, 'kind'> }): boolean {
  return JUDGEMENTS.includes(origin.kind);
}

/** An opinion that no test has borne out. */
export function isArgued(finding: Pick<FindingDraft, 'origin' | 'demonstration'>): boolean {
  return isJudgement(finding) && !finding.demonstration;
}

export type Lifecycle = 'new' | 'ongoing' | 'regressed';

export interface TrackedFinding extends FindingDraft {
  /** The same from push to push, whatever happens to the finding's lines or file name. */
  identity: string;
  lifecycle: Lifecycle;
  /** Every rule, tool and model that reported it. */
  raisedBy: string[];
  filter: FindingFilter | null;
  /** The reason a person gave when they dismissed it earlier, on this topic or another. */
  dismissal: string | null;
}

export const FINDING_STATUSES = ['open', 'resolved', 'dismissed', 'waived', 'filtered'] as const;
export type FindingStatus = (typeof FINDING_STATUSES)[number];

/** Where a finding's code stands in some commit. */
export type Place = Pick<FindingDraft, 'file' | 'lines' | 'evidence'>;

/** Said of an earlier run's finding until a review has given its own reason. */
export const NOT_LOOKED_AT = 'No review has looked at it since.';

/** What is known of a finding that the latest review could not see. */
export interface Carried extends Place {
  /** The commit that the place is in. */
  commit: string;
  /** The base of the review that last saw it. */
  base: string | null;
  /** Why it was not looked at again. */
  reason: string;
}

/** The latest record of a finding from an earlier run, at its last known place. */
export interface KnownFinding extends FindingDraft {
  identity: string;
  status: FindingStatus;
  statusReason: string | null;
  commit: string;
  /** The base of the review that last saw it. */
  base: string | null;
  /** Whether the reviewed topic holds it now, so that the review must account for it. */
  isCurrent: boolean;
  /** A person opened it though it was filtered, so a reviewer's silence does not end it. */
  isOverruled: boolean;
}

/** A finding at its last known place, which for a carried one is not where its review saw it. */
export function whereItIsNow<T extends Place & { carried: Carried | null }>(finding: T): T {
  if (!finding.carried) return finding;
  const { file, lines, evidence } = finding.carried;
  return { ...finding, file, lines, evidence };
}

export function originName(origin: FindingOrigin): string {
  switch (origin.kind) {
    case 'rule':
    case 'traces':
    case 'proof':
    case 'experiment':
      return origin.rule;
    case 'model':
      return origin.model;
    case 'sarif':
      return `${origin.tool}/${origin.rule}`;
    case 'coverage':
      return 'coverage';
    case 'external':
      return origin.source;
  }
}

/** `src/a.ts:45-52`, `src/a.ts:23` or `src/a.ts`. */
export function locationOf({ file, lines }: Pick<FindingDraft, 'file' | 'lines'>): string | null {
  if (file === null || lines === null) return file;
  const [first, last] = lines;
  return first === last ? `${file}:${first}` : `${file}:${first}-${last}`;
}
