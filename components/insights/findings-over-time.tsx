import type { ReactElement } from 'react';
import { ColumnChart } from '@/components/charts/column-chart';
import { formatCount } from '@/components/charts/format';
import { NoFigures } from '@/components/charts/no-figures';
import type { Series } from '@/components/charts/series';
import { Card, Section } from '@/components/ui/section';
import { PRIORITIES } from '@/server/domain/findings/priority';
import type { Insights } from '@/server/domain/insights/insights';
import { bucketName, UNIT_TITLES } from './period-labels';

const SERIES: Series[] = [
  { label: 'P0', colour: 4, texture: 'solid' },
  { label: 'P1', colour: 3, texture: 'stripes' },
  { label: 'P2', colour: 1, texture: 'dots' },
  { label: 'P3', colour: 5, texture: 'pale' },
];

export function FindingsOverTime({ insights }: { insights: Insights }): ReactElement {
  const { findings, unit, sources } = insights;
  return (
    <Section title="Findings over time" description="Each counts once, when it was first reported.">
      {sources.length === 0 ? (
        <NoFigures>No new findings in this period.</NoFigures>
      ) : (
        <Card className="px-4 pt-4 pb-2">
          <ColumnChart
            label="New findings by priority"
            nameTitle={UNIT_TITLES[unit]}
            series={SERIES}
            format={formatCount}
            columns={findings.map((bucket) => ({
              name: bucketName(bucket.start, unit),
              values: PRIORITIES.map((priority) => bucket[priority]),
            }))}
          />
        </Card>
      )}
    </Section>
  );
}
