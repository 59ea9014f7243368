import { findingHistory } from '@/server/store/findings/finding-history';
import { attachmentsOfRun } from '@/server/store/runs/attachments';
import { recordReview } from './record-review';
import { reviewRun } from './review-work';
import type { RecordResult, StepInput } from './step-work';

export async function reviewStep(input: StepInput): Promise<RecordResult> {
  const { app, run } = input;
  const outcome = await reviewRun(input, {
    base: run.baseCommit,
    head: run.commit,
    reviewers: run.reviewers,
    intent: run.intent,
    attachments: await attachmentsOfRun(app.db, run.id),
    history: (paths) => findingHistory(app.db, run, paths),
    external: run.externalFindings,
  });
  return (tx, locked) => recordReview(tx, locked, outcome);
}
