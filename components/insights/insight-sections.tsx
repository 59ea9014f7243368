import { ChartColumn } from 'lucide-react';
import type { ReactElement } from 'react';
import { LinkButton } from '@/components/ui/button';
import { EmptyState } from '@/components/ui/states';
import type { Insights } from '@/server/domain/insights/insights';
import { DismissalRates } from './dismissal-rates';
import { FindingsOverTime } from './findings-over-time';
import { FixSuccess } from './fix-success';
import { HeadlineFigures } from './headline-figures';
import { SpendOverTime } from './spend-over-time';
import { TimeToResolution } from './time-to-resolution';

export function InsightSections({ insights }: { insights: Insights }): ReactElement {
  const { sources, attempts, resolution, totalSpend } = insights;
  if (sources.length + attempts.length + resolution.length + totalSpend.runs === 0) {
    return (
      <EmptyState
        icon={ChartColumn}
        title="Nothing to count in this period"
        action={<LinkButton href="/repositories">Review a repository</LinkButton>}
      >
        Findings, fixes and spend appear here as reviews run. Choose a longer period, or start a
        review.
      </EmptyState>
    );
  }
  return (
    <div className="space-y-8">
      <HeadlineFigures insights={insights} />
      <FindingsOverTime insights={insights} />
      <div className="grid gap-x-6 gap-y-8 xl:grid-cols-2">
        <FixSuccess attempts={attempts} />
        <TimeToResolution times={resolution} />
        <DismissalRates kind="rule" sources={sources} />
        <DismissalRates kind="model" sources={sources} />
      </div>
      <SpendOverTime insights={insights} />
    </div>
  );
}
