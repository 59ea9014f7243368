import type { ReactElement } from 'react';
import { needsReview, type RunDetail } from '@/components/run/run-detail';
import { ApplyPanel } from './apply-panel';
import { ApprovalPanel } from './approval-panel';
import { EscalationPanel } from './escalation-panel';
import { FailurePanel } from './failure-panel';
import { ReviewAgainPanel } from './review-again-panel';

/** What a run asks of a person, if anything. `brief` folds what the page around it has said. */
export function DecisionPanel(props: { detail: RunDetail; brief?: boolean }): ReactElement | null {
  const { detail, brief } = props;
  const { state } = detail.run;
  if (state === 'awaiting_approval')
    return <ApprovalPanel key={detail.run.id} detail={detail} brief={brief} />;
  if (state === 'ready_to_apply') return <ApplyPanel {...detail} />;
  if (state === 'escalated') return <EscalationPanel {...detail} />;
  if (state === 'failed') return <FailurePanel {...detail} />;
  return needsReview(detail) ? <ReviewAgainPanel {...detail} /> : null;
}
