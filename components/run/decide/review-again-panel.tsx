import type { ReactElement } from 'react';
import type { RunDetail } from '@/components/run/run-detail';
import { describeCounts } from '@/server/domain/findings/verdict';
import { Panel } from './panel';
import { ReviewAgainButton, REVIEWS_AGAIN } from './review-again-button';

export function ReviewAgainPanel(detail: RunDetail): ReactElement {
  const { run, topic } = detail;
  const blockers = describeCounts(topic.verdict.blocking);
  const ended = run.state === 'complete' ? 'has ended' : `was ${run.state}`;
  return (
    <Panel
      state="queued"
      title="This branch needs another review"
      note={REVIEWS_AGAIN}
      actions={<ReviewAgainButton detail={detail} primary />}
    >
      <p>
        {blockers
          ? `It is still blocked by ${blockers}, and its latest run ${ended}. A fix can be approved only in a new run.`
          : `Its latest run ${ended} before it finished the review.`}
      </p>
    </Panel>
  );
}
