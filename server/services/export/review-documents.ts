import type { DocumentFinding, ReviewDocument } from '@/server/domain/reviews/review-document';
import type { ReviewHead } from '@/server/formats/tree/branch-files';
import type { LoadedRun } from '@/server/services/runs/run-contents';
import type { Finding } from '@/server/store/findings/findings';
import type { StoredHead } from '@/server/store/reviews/branch-reviews';
import type { Review } from '@/server/store/reviews/reviews';

export type RunContents = Pick<LoadedRun, 'findings' | 'tasks'>;

function toSecond(date: Date): string {
  return date.toISOString().replace(/\.\d+Z$/, 'Z');
}

/** Task keys, by their findings' ids. */
export type TaskKeys = Map<string, string>;

export function taskKeysOf({ tasks }: Pick<RunContents, 'tasks'>): TaskKeys {
  return new Map(tasks.map(({ findingId, key }) => [findingId, key]));
}

export function documentFinding(finding: Finding, taskKeys: TaskKeys): DocumentFinding {
  const { demonstration } = finding;
  return {
    id: finding.key,
    priority: finding.priority,
    confidence: finding.confidence,
    category: finding.category,
    file: finding.file,
    lines: finding.lines,
    title: finding.title,
    description: finding.description,
    suggestion: finding.suggestion,
    generated_task: taskKeys.get(finding.id) ?? null,
    traces: finding.traces,
    extra: { ...finding.extra, ...(demonstration && { demonstration }) },
  };
}

/** The findings that a review's file holds: filtered ones stay in the database alone. */
export function publishedFindings(review: Review, { findings }: RunContents): Finding[] {
  return findings.filter(({ reviewId, status }) => reviewId === review.id && status !== 'filtered');
}

export function reviewHead(review: StoredHead): ReviewHead {
  return {
    id: review.key,
    status: review.status,
    created: toSecond(review.createdAt),
    updated: toSecond(review.updatedAt),
    branch: review.branch,
    commit: review.commit,
    review_type: review.type,
  };
}

export function reviewDocument(review: Review, contents: RunContents): ReviewDocument {
  const taskKeys = taskKeysOf(contents);
  const findings = publishedFindings(review, contents).map((f) => documentFinding(f, taskKeys));
  return {
    ...reviewHead(review),
    version: review.version,
    pr_number: review.prNumber,
    reviewer_agent: review.reviewerAgent,
    reviewer_model: review.reviewerModel,
    generated_tasks: findings.flatMap((finding) => finding.generated_task ?? []),
    subject: review.subject,
    activeForm: review.activeForm,
    title: review.title,
    summary: review.summary,
    metrics: review.metrics,
    findings,
    files: review.files,
    recommendations: review.recommendations,
    extra: review.extra,
  };
}
