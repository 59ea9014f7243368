import { ScanSearch } from 'lucide-react';
import type { ReactElement } from 'react';
import { findingHref } from '@/components/browse/links';
import { FindingCards } from '@/components/change/finding-cards';
import type { SortedFindings } from '@/components/change/sort-findings';
import type { Finding } from '@/components/findings/finding';
import { Disclosure } from '@/components/ui/disclosure';
import { Section } from '@/components/ui/section';
import { EmptyState } from '@/components/ui/states';
import type { ReviewDetail } from './review-detail';

interface FindingsTabProps {
  detail: ReviewDetail;
  sorted: SortedFindings;
  chosen: Finding | undefined;
}

export function FindingsTab({ detail, sorted, chosen }: FindingsTabProps): ReactElement {
  const { reported, outside, belowThreshold, filtered } = sorted;
  const threshold = detail.run.settings.severity_threshold;
  const inDiff = reported.filter((finding) => !outside.includes(finding));
  const folded = [
    { title: `Below the ${threshold} severity threshold`, findings: belowThreshold },
    { title: 'Filtered as duplicate, refuted or not found in the code', findings: filtered },
  ].filter(({ findings }) => findings.length > 0);
  return (
    <div className="max-w-4xl space-y-6">
      {reported.length === 0 && (
        <EmptyState icon={ScanSearch} title="Nothing reported">
          This review has no finding of {threshold} severity or above. The Files tab shows what it
          looked at.
        </EmptyState>
      )}
      {outside.length > 0 && (
        <Section title={inDiff.length > 0 ? 'Outside the diff' : 'Reported'} count={outside.length}>
          <FindingCards change={detail} findings={outside} />
        </Section>
      )}
      {inDiff.length > 0 && (
        <Section title="In the diff" count={inDiff.length}>
          <FindingCards change={detail} findings={inDiff} hrefOf={findingHref} />
        </Section>
      )}
      {folded.map(({ title, findings }) => (
        <Disclosure
          key={title}
          summary={`${title} (${findings.length})`}
          defaultOpen={chosen !== undefined && findings.includes(chosen)}
        >
          <FindingCards change={detail} findings={findings} />
        </Disclosure>
      ))}
    </div>
  );
}
