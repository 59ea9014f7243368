import type { ReactElement } from 'react';
import type { Finding } from '@/components/findings/finding';
import { FindingCard } from '@/components/findings/finding-card';
import type { Change } from './change';

interface FindingCardsProps {
  change: Pick<Change, 'topic' | 'tasks'>;
  findings: Finding[];
  inDiff?: boolean;
  /** Where a finding's location leads, if anywhere. */
  hrefOf?: (finding: Finding) => string | undefined;
}

export function FindingCards({
  change,
  findings,
  inDiff,
  hrefOf,
}: FindingCardsProps): ReactElement {
  return (
    <div className="max-w-4xl space-y-3">
      {findings.map((finding) => (
        <FindingCard
          key={finding.id}
          finding={finding}
          task={change.tasks.find(({ findingId }) => findingId === finding.id)}
          topic={change.topic}
          inDiff={inDiff}
          href={hrefOf?.(finding)}
        />
      ))}
    </div>
  );
}
