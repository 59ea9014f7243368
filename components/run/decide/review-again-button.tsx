'use client';

import { useMutation } from '@tanstack/react-query';
import { RefreshCw } from 'lucide-react';
import { usePathname, useRouter } from 'next/navigation';
import { useState, type ReactElement } from 'react';
import { Permitted } from '@/components/access/permitted';
import { ChangeDialog } from '@/components/api/change-dialog';
import { useTRPCClient } from '@/components/api/trpc';
import { needsReview, speaksForBranch, type RunDetail } from '@/components/run/run-detail';
import { Button } from '@/components/ui/button';
import { useHotkey } from '@/components/ui/hotkeys';
import { Notice } from '@/components/ui/notice';
import { FINISHED_STATES, WAITING_STATES } from '@/server/domain/runs/state-machine';

export const REVIEWS_AGAIN =
  'Every reviewer looks at the branch as it is now. Your decisions on its findings stand.';

/** It acts at once, unless it would put an accepted fix aside or was reached by its key. */
export function ReviewAgainButton(props: { detail: RunDetail; primary?: boolean }): ReactElement {
  const { run, topic } = props.detail;
  const api = useTRPCClient();
  const router = useRouter();
  const isOnRunPage = usePathname().startsWith('/runs/');
  const [asking, setAsking] = useState(false);

  async function start(): Promise<void> {
    const next = await api.runs.reviewAgain.mutate({ runId: run.id });
    if (isOnRunPage) router.push(`/runs/${next.id}`);
  }

  const review = useMutation({ mutationFn: start });
  useHotkey('e', 'Review again', () => setAsking(true));
  return (
    <>
      <Button
        variant={props.primary ? 'primary' : 'secondary'}
        icon={RefreshCw}
        busy={review.isPending || review.isSuccess}
        onClick={() => (topic.fixAtStake ? setAsking(true) : review.mutate())}
      >
        Review again
      </Button>
      {asking && (
        <ChangeDialog
          title="Review again?"
          description={REVIEWS_AGAIN}
          confirmLabel={topic.fixAtStake ? 'Supersede and review' : 'Review again'}
          change={start}
          onClose={() => setAsking(false)}
        >
          {topic.fixAtStake && <Notice tone="warning">{topic.fixAtStake}</Notice>}
        </ChangeDialog>
      )}
    </>
  );
}

/** For a page's header, while the run is at rest and its panel does not have the button. */
export function HeaderReviewAgain(detail: RunDetail): ReactElement | null {
  const { id, state, problem } = detail.run;
  const isAtRest = WAITING_STATES.includes(state) || FINISHED_STATES.includes(state);
  const isRefused = state === 'ready_to_apply' && problem !== null;
  const isInPanel = needsReview(detail) || state === 'failed' || isRefused;
  if (!speaksForBranch(detail) || !isAtRest || isInPanel) return null;
  return (
    <Permitted to="runs.reviewAgain">
      <ReviewAgainButton key={id} detail={detail} />
    </Permitted>
  );
}
