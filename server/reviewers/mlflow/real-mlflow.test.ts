import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { startMlflow, TRACED_APP } from '@/testing/mlflow-server';
import { reviewTraces, type TraceReview } from '@/testing/traces';

const FINDINGS = [
  'P1 charge_card fails with ConnectionError: gateway refused order … @ raise ConnectionError(f"gateway refused order {order}")',
  'P2 summarise spends too much on each request @ def summarise():',
  'P2 read_stock is slow @ def read_stock():',
  'P2 classify repeats ask_model with the same input @ def classify():',
  'P2 ask_model in draft records no token usage @ def ask_model(prompt, tokens=100, cost=0.001):',
];

async function review({ settings, texts }: TraceReview) {
  const analysis = await reviewTraces({
    texts,
    changed: { 'shop/mlflow-app.py': readFileSync(TRACED_APP) },
    settings: { max_latency_ms: 800, ...settings },
  });
  const findings = analysis?.findings.map(
    ({ priority, title, evidence }) => `${priority} ${title} @ ${evidence?.trim()}`,
  );
  return { ...analysis, findings };
}

const EXPECTED = {
  findings: FINDINGS,
  metrics: { traces_analyzed: 10, total_tokens: 150_700, total_cost_usd: 0.757 },
  warnings: [],
};

describe.each(['sqlite:///mlflow.db', './mlruns'])('MLflow on %s', { tags: 'mlflow' }, (store) => {
  let server: Awaited<ReturnType<typeof startMlflow>>;
  beforeAll(async () => {
    server = await startMlflow(store);
  }, 360_000);
  afterAll(() => server?.stop());

  test('its traces show the faults of the program', async () => {
    const settings = { tracking_uri: server.url, experiments: ['shop'] };
    expect(await review({ settings })).toMatchObject(EXPECTED);
  });

  test('so does each of its exports', async () => {
    const names = readdirSync(server.exports);
    expect(names).toHaveLength(13);
    for (const name of names) {
      const texts = [readFileSync(join(server.exports, name), 'utf8')];
      expect(await review({ texts }), name).toMatchObject(EXPECTED);
    }
  });

  test('an unknown experiment is refused', async () => {
    const settings = { tracking_uri: server.url, experiments: ['404'] };
    await expect(review({ settings })).rejects.toThrow('has no experiment "404"');
  });
});
