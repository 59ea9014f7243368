import type { ReactElement } from 'react';
import { formatCost, formatTokens } from '@/components/status/format';
import { formatDuration } from '@/components/ui/duration';
import { Section } from '@/components/ui/section';
import type { OperationStats, TraceStats } from '@/server/domain/reviews/review-metrics';
import { count } from '@/server/domain/words';
import { BarTable } from './bar-table';
import { formatCount, formatShare } from './format';
import { NoFigures } from './no-figures';
import type { Series } from './series';

const LATENCY_SERIES: Series[] = [
  { label: 'Up to the median', colour: 1, texture: 'solid' },
  { label: 'to p95', colour: 1, texture: 'stripes' },
  { label: 'to p99', colour: 1, texture: 'pale' },
];

function Cost({ operations }: { operations: OperationStats[] }): ReactElement {
  const spenders = operations.filter(({ tokens, costUsd }) => tokens > 0 || costUsd);
  if (spenders.length === 0) return <NoFigures>These traces record no tokens or cost.</NoFigures>;
  // An unknown cost must not be drawn as a small one.
  const byCost = spenders.every(({ costUsd }) => costUsd !== null);
  const size = ({ costUsd, tokens }: OperationStats): number => (byCost ? (costUsd ?? 0) : tokens);
  return (
    <BarTable
      label="Cost by operation"
      nameTitle={byCost ? 'Operation, by cost' : 'Operation, by tokens'}
      columns={['Calls', 'Tokens', 'Cost']}
      series={[{ label: byCost ? 'Cost' : 'Tokens', colour: 2, texture: 'solid' }]}
      rows={spenders
        .toSorted((a, b) => size(b) - size(a))
        .map((operation) => ({
          name: operation.name,
          parts: [size(operation)],
          figures: [
            formatCount(operation.calls),
            formatTokens(operation.tokens),
            formatCost(operation.costUsd),
          ],
        }))}
    />
  );
}

function Latency({ operations }: { operations: OperationStats[] }): ReactElement {
  return (
    <BarTable
      label="Latency by operation"
      nameTitle="Operation"
      columns={['Median', 'p95', 'p99']}
      series={LATENCY_SERIES}
      rows={operations
        .toSorted((a, b) => b.p95Ms - a.p95Ms)
        .map(({ name, p50Ms, p95Ms, p99Ms }) => ({
          name,
          parts: [p50Ms, p95Ms - p50Ms, p99Ms - p95Ms],
          figures: [p50Ms, p95Ms, p99Ms].map((ms) => (ms < 1 ? '<1ms' : formatDuration(ms))),
        }))}
    />
  );
}

function Errors({ operations, errorClusters }: TraceStats): ReactElement {
  const failing = operations.filter(({ errors }) => errors > 0);
  if (failing.length === 0) return <NoFigures>No call ended in an error.</NoFigures>;
  return (
    <div className="space-y-3">
      <BarTable
        label="Errors by operation"
        nameTitle="Operation"
        columns={['Errors', 'Calls', 'Rate']}
        series={[{ label: 'Error rate', colour: 4, texture: 'solid' }]}
        scale={1}
        rows={failing
          .toSorted((a, b) => b.errors / b.calls - a.errors / a.calls)
          .map(({ name, errors, calls }) => ({
            name,
            parts: [errors / calls],
            figures: [formatCount(errors), formatCount(calls), formatShare(errors, calls)],
          }))}
      />
      {errorClusters.length > 0 && (
        <BarTable
          label="Errors by message"
          nameTitle="Message"
          columns={['Times']}
          series={[{ label: 'Times', colour: 4, texture: 'solid' }]}
          rows={errorClusters.map((cluster) => ({
            name: `${cluster.operation}: ${cluster.message}`,
            parts: [cluster.count],
            figures: [formatCount(cluster.count)],
          }))}
        />
      )}
    </div>
  );
}

/** The cost, latency and errors of the traces that an mlflow review read. */
export function TraceCharts({ stats }: { stats: TraceStats }): ReactElement {
  if (stats.operations.length === 0) return <NoFigures>This review read no spans.</NoFigures>;
  return (
    <div className="@container">
      <div className="grid gap-6 @4xl:grid-cols-2">
        <div className="min-w-0 space-y-6">
          <Section title="Cost" description={`Over ${count(stats.traces, 'trace')}.`}>
            <Cost operations={stats.operations} />
          </Section>
          <Section title="Errors">
            <Errors {...stats} />
          </Section>
        </div>
        <Section title="Latency" description="The slowest first.">
          <Latency operations={stats.operations} />
        </Section>
      </div>
    </div>
  );
}
