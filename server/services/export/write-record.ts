import type { DocumentExtra } from '@/server/domain/reviews/review-document';
import type { Json } from '@/server/domain/reviews/review-metrics';
import {
  RECORD_KEY,
  recordOf,
  type FindingRecord,
  type ReviewRecord,
} from '@/server/domain/reviews/review-record';
import type { Finding } from '@/server/store/findings/findings';
import type { Task } from '@/server/store/findings/tasks';
import { IMPORT_TRIGGER } from '@/server/store/import/imported-reviews';
import type { ReviewWithFindings } from '@/server/store/reviews/branch-reviews';

/** A review that Fixpoint made, here or elsewhere, says where its run stood. Another tool's does not. */
function runOf({ review, run }: ReviewWithFindings): ReviewRecord['run'] {
  if (run.trigger === IMPORT_TRIGGER) return recordOf(review)?.run;
  const { title, commit, baseCommit: base } = run;
  return { started: run.createdAt.toISOString(), title, topic: run.topic.key, commit, base };
}

function outcomeOf({ review, run }: ReviewWithFindings, isOurs: boolean): ReviewRecord['outcome'] {
  const { state } = run;
  if (state === 'cancelled') return state;
  if (state === 'superseded') return isOurs ? state : undefined;
  const isUnfinished = review.status === 'pending' || review.status === 'in_progress';
  if (isUnfinished && !['queued', 'reviewing', 'failed'].includes(state)) return 'waived';
  return isOurs && run.supersededById && state === 'complete' ? state : undefined;
}

function findingRecord(
  finding: Finding,
  task: Task | undefined,
  stored: ReviewWithFindings,
): FindingRecord {
  const { origin, status, superseded, taskByHand } = finding;
  const isTheirs = origin.kind === 'external' && origin.source === stored.review.reviewerAgent;
  const isListed = !superseded || stored.review.status !== 'superseded';
  const isCancelled = status === 'open' && task?.status === 'cancelled' && isListed;
  // A task that a file names stands by itself.
  const isImplied = isTheirs && status === 'open' && task !== undefined && !isCancelled;
  return {
    ...(!isTheirs && {
      identity: finding.identity,
      origin,
      raised_by: finding.raisedBy,
      lifecycle: finding.lifecycle,
      evidence: finding.evidence,
    }),
    ...(finding.reportedPriority && { reported_priority: finding.reportedPriority }),
    ...(status === 'open' && finding.statusAt && !taskByHand && { reopened: true }),
    ...(taskByHand && !isImplied && { task_by_hand: true }),
    ...(isCancelled && { task_cancelled: true }),
    ...(finding.carried && { carried: finding.carried }),
  };
}

/** A review's `extra`, with the record of all that its file would otherwise lose. */
export function extraWithRecord(stored: ReviewWithFindings): DocumentExtra {
  const { review } = stored;
  const tasks = new Map(stored.tasks.map((task) => [task.findingId, task]));
  const findings = stored.findings
    .filter(({ status }) => status !== 'filtered')
    .map((finding) => [finding.key, findingRecord(finding, tasks.get(finding.id), stored)] as const)
    .filter(([, record]) => Object.keys(record).length > 0);
  const run = runOf(stored);
  const outcome = outcomeOf(stored, run !== undefined);
  const record: ReviewRecord = {
    ...(run && { run }),
    ...(outcome && { outcome }),
    ...(Object.keys(review.details).length > 0 && { details: review.details }),
    ...(findings.length > 0 && { findings: Object.fromEntries(findings) }),
  };
  if (Object.keys(record).length === 0) return review.extra;
  return { ...review.extra, json: { ...review.extra.json, [RECORD_KEY]: record as Json } };
}
