import { CircleDashed, History, TriangleAlert } from 'lucide-react';
import type { ReactElement } from 'react';
import { LookBadge, PriorityBadge, type Look } from '@/components/status/badges';
import { PRIORITIES, type Priority } from '@/server/domain/findings/priority';
import type { ReviewStatus } from '@/server/domain/reviews/review-document';

const LOOKS: Record<Exclude<ReviewStatus, 'completed'>, Look> = {
  pending: { tone: 'warning', icon: TriangleAlert, label: 'Pending' },
  in_progress: { tone: 'accent', icon: CircleDashed, label: 'In progress' },
  superseded: { tone: 'neutral', icon: History, label: 'Superseded' },
};

interface ReviewBadgesProps {
  status: ReviewStatus;
  counts: Record<Priority, number>;
}

/** Only a completed review can claim to have no findings, and it needs no badge to say so. */
export function ReviewBadges({ status, counts }: ReviewBadgesProps): ReactElement {
  const present = PRIORITIES.filter((priority) => counts[priority] > 0);
  return (
    <span className="inline-flex flex-wrap gap-1 text-muted">
      {status === 'completed' ? (
        present.length === 0 && 'No findings'
      ) : (
        <LookBadge look={LOOKS[status]} />
      )}
      {present.map((priority) => (
        <PriorityBadge key={priority} priority={priority} count={counts[priority]} />
      ))}
    </span>
  );
}
