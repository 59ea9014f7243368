import { demonstrationSchema, type Demonstration } from '@/server/domain/findings/demonstration';
import type { LineRange } from '@/server/domain/findings/finding';
import type { Priority } from '@/server/domain/findings/priority';
import { compareNumbered } from '@/server/domain/words';
import type { Json, ReviewMetrics } from './review-metrics';
import type { ReviewType } from './review-type';

export const REVIEW_STATUSES = ['pending', 'in_progress', 'completed', 'superseded'] as const;
export type ReviewStatus = (typeof REVIEW_STATUSES)[number];

/** One entry of the findings JSON. */
export interface DocumentFinding {
  id: string;
  priority: Priority;
  confidence: number;
  category: string;
  file: string | null;
  lines: LineRange | null;
  title: string;
  description: string;
  suggestion: string;
  generated_task: string | null;
  traces: string[];
  /** Fields that the format does not define, kept as they were read. */
  extra: Record<string, Json>;
}

/** What an imported file holds beyond the format, kept so that an export loses nothing. */
export interface DocumentExtra {
  frontmatter?: Record<string, Json>;
  /** Top-level keys of the JSON block. */
  json?: Record<string, Json>;
  sections?: { heading: string; markdown: string }[];
}

/** A review as its markdown file holds it. Counts are derived from `findings`. */
export interface ReviewDocument {
  id: string;
  version: string;
  status: ReviewStatus;
  /** ISO 8601 in UTC, to the second. */
  created: string;
  updated: string;
  branch: string;
  commit: string;
  pr_number: number | null;
  reviewer_agent: string;
  reviewer_model: string;
  review_type: ReviewType;
  generated_tasks: string[];
  subject: string;
  activeForm: string;
  title: string;
  summary: string;
  metrics: ReviewMetrics;
  findings: DocumentFinding[];
  files: string[];
  recommendations: string;
  extra: DocumentExtra;
}

export type VersionBump = 'major' | 'minor' | 'patch';

export function bumpVersion(version: string, bump: VersionBump): string {
  const [major = 1, minor = 0, patch = 0] = version.split('.').map((part) => parseInt(part, 10));
  if (bump === 'major') return `${major + 1}.0.0`;
  if (bump === 'minor') return `${major}.${minor + 1}.0`;
  return `${major}.${minor}.${patch + 1}`;
}

/** Oldest first. Times are whole seconds, so the number in the id breaks ties. */
export function compareReviews(
  a: Pick<ReviewDocument, 'created' | 'id'>,
  b: Pick<ReviewDocument, 'created' | 'id'>,
): number {
  const age = Date.parse(a.created) - Date.parse(b.created);
  return age || compareNumbered(a.id, b.id);
}

const CLOSED_STATUSES = ['resolved', 'dismissed', 'waived'] as const;

export interface Closure {
  status: (typeof CLOSED_STATUSES)[number];
  reason: string | null;
}

/** How a file says that a finding was closed, or null while it is open. */
export function closureOf({ extra }: DocumentFinding): Closure | null {
  const status = CLOSED_STATUSES.find((closed) => closed === extra.status);
  const reason = typeof extra.status_reason === 'string' ? extra.status_reason : null;
  return status ? { status, reason } : null;
}

export function demonstrationOf({ extra }: Pick<DocumentFinding, 'extra'>): Demonstration | null {
  return demonstrationSchema.safeParse(extra.demonstration).data ?? null;
}
