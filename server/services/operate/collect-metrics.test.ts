import { expect, it } from 'vitest';
import { NO_USAGE } from '@/server/domain/runs/usage';
import { startReview } from '@/server/services/runs/start-review';
import { addRunUsage } from '@/server/store/runs/runs';
import { useApp } from '@/testing/app';
import { faultyRepository } from '@/testing/faulty-repository';
import { collectMetrics } from './collect-metrics';

const app = useApp();

it('counts runs, the queue, usage and durations from the database', async () => {
  const start = () => startReview(app, 'test', { source: faultyRepository().path });
  const [{ id: runId }, unpriced] = [await start(), await start()];
  const usage = { calls: 2, inputTokens: 100, cachedTokens: 40, outputTokens: 7 };
  await addRunUsage(app.db, runId, { ...usage, costUsd: 0.25 });
  await addRunUsage(
    app.db,
    unpriced.id,
    { ...usage, costUsd: null },
    { ...NO_USAGE, costUsd: 0.5 },
  );
  await app.db.sql.step.updateMany({ where: { runId }, data: { createdAt: new Date(0) } });
  const step = { runId, kind: 'fix', actor: 'test', status: 'done' } as const;
  await app.db.sql.step.createMany({
    data: [1, 4, 4000].map((seconds) => ({
      ...step,
      startedAt: new Date(0),
      finishedAt: new Date(seconds * 1000),
    })),
  });

  const samples = (await collectMetrics(app)).flatMap(({ name, values }) =>
    values.map(({ metricName = name, labels, value }) => [
      [metricName.replace('fixpoint_', ''), ...Object.values(labels)].join(' '),
      value,
    ]),
  );
  expect(Object.fromEntries(samples)).toMatchObject({
    'runs queued': 2,
    'runs complete': 0,
    'queue_depth review': 2,
    'queue_oldest_seconds review': expect.closeTo(Date.now() / 1000, -4),
    'queue_oldest_seconds fix': 0,
    'steps_running review': 0,
    model_calls_total: 4,
    input_tokens_total: 200,
    cached_tokens_total: 80,
    output_tokens_total: 14,
    cost_usd: 0.75,
    unpriced_runs: 1,
    'step_duration_seconds_bucket fix done 0.5': 0,
    'step_duration_seconds_bucket fix done 1': 1,
    'step_duration_seconds_bucket fix done 5': 2,
    'step_duration_seconds_bucket fix done 1800': 2,
    'step_duration_seconds_bucket fix done +Inf': 3,
    'step_duration_seconds_sum fix done': 4005,
    'step_duration_seconds_count fix done': 3,
  });
});
