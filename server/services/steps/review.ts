import { changedPaths } from '@/server/git/changes/list-changes';
import { reviewChange } from '@/server/reviewers/review-change';
import { findingHistory } from '@/server/store/findings/finding-history';
import { attachmentsOfRun } from '@/server/store/runs/run-files';
import { recordReview } from './record-review';
import type { RecordResult, StepInput } from './step-work';

export async function reviewStep({ app, run, context }: StepInput): Promise<RecordResult> {
  const range = { base: run.baseCommit, head: run.commit };
  const outcome = await reviewChange(context, {
    ...range,
    reviewers: run.reviewers,
    intent: run.intent,
    attachments: await attachmentsOfRun(app.db, run.id),
    history: await findingHistory(app.db, run, await changedPaths(context.repo, range)),
    external: run.externalFindings,
  });
  return (tx, locked) => recordReview(tx, locked, outcome);
}
