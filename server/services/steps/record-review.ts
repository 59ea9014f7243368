import { blocks } from '@/server/domain/findings/eligibility';
import type { TrackedFinding } from '@/server/domain/findings/finding';
import { comparePriority } from '@/server/domain/findings/priority';
import { AUTO_APPROVER } from '@/server/domain/findings/task';
import { REVIEWERS, type ReviewerStatus } from '@/server/domain/reviews/review-type';
import { protocolIssue } from '@/server/domain/runs/dispatch-message';
import { count, shortCommit } from '@/server/domain/words';
import type { ReviewOutcome, ReviewReport } from '@/server/reviewers/review-outcome';
import { dispatchFix } from '@/server/services/runs/approve-fix';
import type { Store } from '@/server/store/database/database';
import {
  findingsOfRun,
  insertFindings,
  resolveEarlierFindings,
} from '@/server/store/findings/findings';
import { createTasks, tasksOfRun } from '@/server/store/findings/tasks';
import { publishReview } from '@/server/store/reviews/reviews';
import { appendEvents, messageEvent } from '@/server/store/runs/events';
import { moveRun } from '@/server/store/runs/move-run';
import { replaceFiles } from '@/server/store/runs/run-files';
import { updateRun, type Run } from '@/server/store/runs/runs';
import { SYSTEM } from './step-work';

/** Filtered findings come last, so that the exported ones are numbered without gaps. */
function readingOrder(a: TrackedFinding, b: TrackedFinding): number {
  return (
    Number(a.filter !== null) - Number(b.filter !== null) ||
    comparePriority(a.priority, b.priority) ||
    (a.file ?? '').localeCompare(b.file ?? '', 'en') ||
    (a.lines?.[0] ?? 0) - (b.lines?.[0] ?? 0)
  );
}

async function storeReport(
  tx: Store,
  run: Run,
  { status, report }: { status: 'completed' | 'failed'; report: ReviewReport },
): Promise<void> {
  const { agent, subject, activeForm } = REVIEWERS[report.type];
  const review = await publishReview(tx, {
    repositoryId: run.repositoryId,
    runId: run.id,
    type: report.type,
    status: status === 'completed' ? 'completed' : 'pending',
    branch: run.branch,
    commit: shortCommit(run.commit),
    prNumber: run.prNumber,
    reviewerAgent: agent,
    reviewerModel: report.model,
    subject: `${subject} for ${run.branch}`,
    activeForm: `${activeForm} for ${run.branch}`,
    title: `${subject}: ${run.branch}`,
    summary: report.summary,
    recommendations: report.recommendations,
    files: report.files,
    metrics: report.metrics,
    details: report.details,
    usage: report.usage,
  });
  const findings = report.findings
    .toSorted(readingOrder)
    .map((finding, index) => ({ ...finding, key: `F-${String(index + 1).padStart(3, '0')}` }));
  await insertFindings(tx, review, findings);
}

/** Why the run cannot count as reviewed, if it cannot. */
function shortfall(statuses: ReviewerStatus[]): string | null {
  const failed = statuses.filter(({ status }) => status === 'failed');
  const reasons = [...new Set(failed.map(({ reason }) => reason))].map((reason) => {
    const names = failed.filter((other) => other.reason === reason).map(({ type }) => type);
    return `The ${names.join(' and ')} review failed. ${reason}`;
  });
  return reasons.join('\n') || null;
}

async function raiseTasks(tx: Store, run: Run): Promise<void> {
  const findings = await findingsOfRun(tx, run.id);
  const blocking = findings
    .filter((finding) => finding.status === 'open' && blocks(finding, run.settings))
    .sort((a, b) => comparePriority(a.priority, b.priority));
  if (blocking.length === 0) {
    await moveRun(tx, run, { transition: 'pass_review', actor: SYSTEM });
    return;
  }
  const earlier = new Set((await tasksOfRun(tx, run.id)).map((task) => task.findingId));
  await createTasks(
    tx,
    blocking.filter(({ id }) => !earlier.has(id)),
  );
  const tasks = await tasksOfRun(tx, run.id);
  const issues = tasks.map((task) => protocolIssue({ ...task, id: task.key }, task.finding));
  await appendEvents(tx, run.id, [messageEvent({ message_type: 'FIX_REQUIRED', issues })]);
  const reason = count(blocking.length, 'finding blocks', 'findings block');
  const waiting = await moveRun(tx, run, { transition: 'block', actor: SYSTEM, reason });
  if (run.settings.approval === 'auto') {
    await dispatchFix(tx, waiting, { actor: AUTO_APPROVER, settings: run.settings });
  }
}

export async function recordReview(tx: Store, locked: Run, outcome: ReviewOutcome): Promise<void> {
  for (const reviewer of outcome.reviewers) {
    if (reviewer.status !== 'not_applicable') await storeReport(tx, locked, reviewer);
  }
  await replaceFiles(tx, new Map([[locked.id, outcome.files]]));
  await resolveEarlierFindings(tx, locked, {
    identities: outcome.resolved,
    reason: `No longer found at ${shortCommit(locked.commit)}`,
  });

  const reviewerStatuses = outcome.reviewers.map((reviewer) => ({
    type: reviewer.type,
    status: reviewer.status,
    reason: reviewer.status === 'completed' ? null : reviewer.reason,
  }));
  const warnings = [...new Set([...locked.warnings, ...outcome.warnings])];
  const run = await updateRun(tx, locked.id, { reviewerStatuses, warnings });

  const reason = shortfall(reviewerStatuses);
  if (reason) await moveRun(tx, run, { transition: 'fail', actor: SYSTEM, reason });
  else await raiseTasks(tx, run);
}
