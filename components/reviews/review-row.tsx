import type { ReactElement } from 'react';
import type { Outputs } from '@/components/api/trpc';
import { Place } from '@/components/browse/place';
import { ListRow } from '@/components/ui/list';
import { RelativeTime } from '@/components/ui/relative-time';
import { ReviewBadges } from './review-badges';
import { modelLabel } from './review-detail';

export function ReviewRow({
  review,
}: {
  review: Outputs['browse']['reviews']['rows'][number];
}): ReactElement {
  return (
    <ListRow
      href={`/reviews/${review.id}`}
      title={review.title || review.key}
      meta={
        <>
          <span>{review.key}</span>
          <Place
            repository={review.repository.name}
            branch={review.branch}
            topicId={review.topicId}
          />
          <span className="font-mono">{review.commit}</span>
          <span>{modelLabel(review)}</span>
        </>
      }
      trailing={
        <>
          <ReviewBadges status={review.status} counts={review.counts} />
          <span className="sm:w-14 sm:text-right">
            <RelativeTime at={review.createdAt} />
          </span>
        </>
      }
    />
  );
}
