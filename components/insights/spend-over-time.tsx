import Link from 'next/link';
import type { ReactElement } from 'react';
import { ColumnChart } from '@/components/charts/column-chart';
import { NoFigures } from '@/components/charts/no-figures';
import { formatCost, formatTokens } from '@/components/status/format';
import { Notice } from '@/components/ui/notice';
import { Card, Section } from '@/components/ui/section';
import type { Insights } from '@/server/domain/insights/insights';
import { count } from '@/server/domain/words';
import { bucketName, UNIT_TITLES } from './period-labels';

export function SpendOverTime({ insights }: { insights: Insights }): ReactElement {
  const { spend, unit, totalSpend } = insights;
  const { runs, unpricedRuns, tokens, costUsd } = totalSpend;
  // With no price at all, tokens are the only honest measure.
  const measure = costUsd === null ? 'tokens' : 'costUsd';
  return (
    <Section title="Spend" description="Model calls for reviews and fixes, by when the run began.">
      {unpricedRuns > 0 && (
        <Notice className="mb-3">
          {count(unpricedRuns, 'run')} of {runs.toLocaleString('en-US')} used a model whose price is
          unknown, and no cost is counted for its calls.{' '}
          <Link href="/settings#prices" className="link">
            Add the price
          </Link>{' '}
          for later runs. All runs together used {formatTokens(tokens)} tokens.
        </Notice>
      )}
      {runs === 0 ? (
        <NoFigures>No model calls were recorded in this period.</NoFigures>
      ) : (
        <Card className="px-4 pt-4 pb-2">
          <ColumnChart
            label="Spend over time"
            nameTitle={UNIT_TITLES[unit]}
            series={[{ label: costUsd === null ? 'Tokens' : 'Cost', colour: 1, texture: 'solid' }]}
            format={costUsd === null ? (value) => formatTokens(value ?? 0) : formatCost}
            fractional={costUsd !== null}
            columns={spend.map((bucket) => ({
              name: bucketName(bucket.start, unit),
              values: [bucket[measure]],
            }))}
          />
        </Card>
      )}
    </Section>
  );
}
