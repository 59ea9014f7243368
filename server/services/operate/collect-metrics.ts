import { RUN_STATES, STEP_KINDS } from '@/server/domain/runs/state-machine';
import type { App } from '@/server/services/app';
import {
  outboxLoad,
  runTotals,
  stepDurations,
  stepLoad,
  type OutboxLoad,
  type RunTotals,
  type StepDurations,
  type StepLoad,
} from '@/server/store/operate/metrics';

interface Sample {
  value: number;
  labels: Record<string, string | number>;
  metricName?: string;
}

export interface Metric {
  name: string;
  help: string;
  type: 'counter' | 'gauge' | 'histogram';
  values: Sample[];
}

const BOUNDS_SECONDS = [0.5, 1, 2.5, 5, 10, 30, 60, 120, 300, 600, 1800];

function metric(type: Metric['type'], name: string, help: string, values: Sample[]): Metric {
  return { name: `fixpoint_${name}`, help, type, values };
}

function sum<Key extends string>(rows: Record<NoInfer<Key>, number>[], key: Key): number {
  return rows.reduce((total, row) => total + row[key], 0);
}

function runMetrics(totals: RunTotals[]): Metric[] {
  const total = (key: Exclude<keyof RunTotals, 'state'>): Sample[] => [
    { labels: {}, value: sum(totals, key) },
  ];
  const byState = RUN_STATES.map((state) => ({
    labels: { state },
    value: totals.find((row) => row.state === state)?.runs ?? 0,
  }));
  return [
    metric('gauge', 'runs', 'Runs in each state.', byState),
    metric('counter', 'model_calls_total', 'Calls to models.', total('calls')),
    metric('counter', 'input_tokens_total', 'Input tokens, cached or not.', total('inputTokens')),
    metric('counter', 'cached_tokens_total', 'Input tokens from a cache.', total('cachedTokens')),
    metric('counter', 'output_tokens_total', 'Output tokens.', total('outputTokens')),
    // An agent CLI's own total can lower our estimate, so this is no counter.
    metric('gauge', 'cost_usd', 'Cost of the calls whose price is known.', total('costUsd')),
    metric('gauge', 'unpriced_runs', 'Runs whose cost is unknown.', total('unpriced')),
  ];
}

function queueMetrics(load: StepLoad[]): Metric[] {
  const byKind = (key: Exclude<keyof StepLoad, 'kind'>): Sample[] =>
    STEP_KINDS.map((kind) => ({
      labels: { kind },
      value: load.find((row) => row.kind === kind)?.[key] ?? 0,
    }));
  return [
    metric('gauge', 'queue_depth', 'Steps that wait for a worker.', byKind('waiting')),
    metric('gauge', 'queue_oldest_seconds', 'Age of the oldest of them.', byKind('oldestSeconds')),
    metric('gauge', 'steps_running', 'Steps that a worker holds.', byKind('running')),
  ];
}

function outboxMetrics({ oldestSeconds, ...counts }: OutboxLoad): Metric[] {
  const byState = Object.entries(counts).map(([state, value]) => ({ labels: { state }, value }));
  const oldest = [{ labels: {}, value: oldestSeconds }];
  return [
    metric('gauge', 'deliveries', 'Messages that have yet to be sent.', byState),
    metric('gauge', 'deliveries_oldest_seconds', 'Age of the oldest still being tried.', oldest),
  ];
}

function histogram(rows: StepDurations[], labels: Sample['labels']): Sample[] {
  const name = 'fixpoint_step_duration_seconds';
  const buckets = [...BOUNDS_SECONDS, '+Inf'].map((le, index) => {
    const within = rows.filter(({ bucket }) => bucket <= index);
    return { metricName: `${name}_bucket`, labels: { ...labels, le }, value: sum(within, 'steps') };
  });
  return [
    ...buckets,
    { metricName: `${name}_sum`, labels, value: sum(rows, 'seconds') },
    { metricName: `${name}_count`, labels, value: sum(rows, 'steps') },
  ];
}

function durationMetric(durations: StepDurations[]): Metric {
  const values = STEP_KINDS.flatMap((kind) =>
    ['done', 'failed'].flatMap((status) => {
      const rows = durations.filter((row) => row.kind === kind && row.status === status);
      return histogram(rows, { kind, status });
    }),
  );
  return metric('histogram', 'step_duration_seconds', 'From first start to end.', values);
}

/** Read from the database, so that one scrape covers every worker and a restart resets nothing. */
export async function collectMetrics({ db }: App): Promise<Metric[]> {
  const [totals, load, durations, outbox] = await Promise.all([
    runTotals(db),
    stepLoad(db),
    stepDurations(db, BOUNDS_SECONDS),
    outboxLoad(db),
  ]);
  return [
    ...runMetrics(totals),
    ...queueMetrics(load),
    durationMetric(durations),
    ...outboxMetrics(outbox),
  ];
}
