'use client';

import type { ReactElement } from 'react';
import { useDiff } from '@/components/change/use-diff';
import { Markdown } from '@/components/ui/markdown';
import { LoadingState } from '@/components/ui/states';
import type { ReviewDetail } from './review-detail';
import { ReviewHeader } from './review-header';
import { ReviewNotices } from './review-notices';
import { ReviewTabs } from './review-tabs';

export function ReviewView({ detail }: { detail: ReviewDetail }): ReactElement {
  const diff = useDiff(detail.run.id);
  return (
    <div data-wide>
      <ReviewHeader {...detail} />
      <section aria-label="Summary" className="-mt-2 mb-4 space-y-3">
        <h2 className="sr-only">Summary</h2>
        <ReviewNotices {...detail} />
        <Markdown className="max-w-4xl">{detail.review.summary}</Markdown>
      </section>
      {diff ? <ReviewTabs detail={detail} diff={diff} /> : <LoadingState />}
    </div>
  );
}
