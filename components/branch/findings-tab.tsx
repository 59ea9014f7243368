import { ScanSearch } from 'lucide-react';
import type { ReactElement } from 'react';
import { branchHref } from '@/components/browse/links';
import { FindingCards } from '@/components/change/finding-cards';
import { isInDiff } from '@/components/change/sort-findings';
import type { Finding } from '@/components/findings/finding';
import { Disclosure } from '@/components/ui/disclosure';
import { Section } from '@/components/ui/section';
import { EmptyState } from '@/components/ui/states';
import { groupBy } from '@/server/domain/collections';
import type { BranchLayout } from './lay-out-branch';
import type { Topic } from './use-branch';

const SHELVES = [
  { shelf: 'blocking', title: 'Blocking', folded: false },
  { shelf: 'waived', title: 'Waived', folded: false },
  { shelf: 'open', title: 'Open, not blocking', folded: false },
  { shelf: 'below', title: 'Below the severity threshold', folded: true },
  { shelf: 'dismissed', title: 'Dismissed', folded: true },
  { shelf: 'resolved', title: 'Resolved', folded: true },
  {
    shelf: 'filtered',
    title: 'Filtered as duplicate, refuted or not found in the code',
    folded: true,
  },
] as const;

interface FindingsTabProps extends BranchLayout {
  topic: Topic;
  chosen: Finding | undefined;
}

export function FindingsTab({ topic, change, sorted, chosen }: FindingsTabProps): ReactElement {
  const shelves = groupBy<Finding, string>(topic.findings, (finding) => {
    if (finding.blocks) return 'blocking';
    return finding.status === 'open' && sorted.belowThreshold.includes(finding)
      ? 'below'
      : finding.status;
  });
  const hrefOf = (finding: Finding): string | undefined =>
    isInDiff(sorted, finding) ? branchHref(topic.id, finding.id) : undefined;
  const isReviewed = topic.verdict.kind === 'green' && !topic.verdict.reviewWaived;
  return (
    <div className="max-w-4xl space-y-5">
      {!topic.findings.some(({ status }) => status === 'open' || status === 'waived') && (
        <EmptyState icon={ScanSearch} title="No open findings">
          {isReviewed
            ? 'The Files tab shows what the latest run looked at.'
            : 'The branch has not been fully reviewed, so this says nothing about it.'}
        </EmptyState>
      )}
      {SHELVES.map(({ shelf, title, folded }) => {
        const findings = shelves.get(shelf);
        if (!findings) return null;
        const cards = <FindingCards change={change} findings={findings} hrefOf={hrefOf} />;
        const holdsChosen = chosen !== undefined && findings.includes(chosen);
        return folded ? (
          <Disclosure
            key={shelf}
            summary={`${title} (${findings.length})`}
            defaultOpen={holdsChosen}
          >
            {cards}
          </Disclosure>
        ) : (
          <Section key={shelf} title={title} count={findings.length}>
            {cards}
          </Section>
        );
      })}
    </div>
  );
}
