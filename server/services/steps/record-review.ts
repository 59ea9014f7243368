import { AUTO_APPROVER } from '@/server/domain/findings/task';
import { REVIEWERS, type ReviewerStatus } from '@/server/domain/reviews/review-type';
import { protocolIssue } from '@/server/domain/runs/dispatch-message';
import { count, shortCommit } from '@/server/domain/words';
import type { ReviewReport } from '@/server/reviewers/review-outcome';
import { dispatchFix } from '@/server/services/runs/approve-fix';
import { queueChecksIfAllowed } from '@/server/services/runs/request-checks';
import { recordFindings, type PublishedReport } from '@/server/services/topics/record-findings';
import { matchTasks } from '@/server/services/topics/settle-run';
import type { Store } from '@/server/store/database/database';
import { tasksOfRun } from '@/server/store/findings/tasks';
import { publishReview, type Review } from '@/server/store/reviews/reviews';
import { appendEvents, messageEvent } from '@/server/store/runs/events';
import { moveRun } from '@/server/store/runs/move-run';
import { replaceFiles } from '@/server/store/runs/run-files';
import { updateRun, type Run } from '@/server/store/runs/runs';
import type { ReviewedRun } from './review-work';
import { SYSTEM } from './step-work';

function publishReport(
  tx: Store,
  run: Run,
  { status, report }: { status: 'completed' | 'failed'; report: ReviewReport },
): Promise<Review> {
  const { agent, subject, activeForm } = REVIEWERS[report.type];
  return publishReview(tx, {
    repositoryId: run.repositoryId,
    topicId: run.topicId,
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

async function giveVerdict(tx: Store, run: Run): Promise<void> {
  const { pending } = await matchTasks(tx, run);
  if (pending === 0) {
    await moveRun(tx, run, { transition: 'pass_review', actor: SYSTEM });
    return;
  }
  const tasks = (await tasksOfRun(tx, run.id)).filter(({ status }) => status === 'pending');
  const issues = tasks.map((task) => protocolIssue({ ...task, id: task.key }, task.finding));
  await appendEvents(tx, run.id, [messageEvent({ message_type: 'FIX_REQUIRED', issues })]);
  const reason = count(pending, 'finding blocks', 'findings block');
  const waiting = await moveRun(tx, run, { transition: 'block', actor: SYSTEM, reason });
  if (run.settings.approval === 'auto') {
    await dispatchFix(tx, waiting, { actor: AUTO_APPROVER, settings: run.settings });
  } else {
    await queueChecksIfAllowed(tx, waiting);
  }
}

export async function recordReview(tx: Store, locked: Run, outcome: ReviewedRun): Promise<void> {
  const reports: PublishedReport[] = [];
  for (const reviewer of outcome.reviewers) {
    if (reviewer.status === 'not_applicable') continue;
    reports.push({
      review: await publishReport(tx, locked, reviewer),
      findings: reviewer.report.findings,
    });
  }
  await recordFindings(tx, locked, { ...outcome, reports });
  await replaceFiles(tx, new Map([[locked.id, outcome.files]]));

  const reviewerStatuses = outcome.reviewers.map((reviewer) => ({
    type: reviewer.type,
    status: reviewer.status,
    reason: reviewer.status === 'completed' ? null : reviewer.reason,
  }));
  const warnings = [...new Set([...locked.warnings, ...outcome.warnings])];
  const workResult = outcome.workResult ?? undefined;
  const run = await updateRun(tx, locked.id, { reviewerStatuses, warnings, workResult });

  const reason = shortfall(reviewerStatuses);
  if (reason) await moveRun(tx, run, { transition: 'fail', actor: SYSTEM, reason });
  else await giveVerdict(tx, run);
}
