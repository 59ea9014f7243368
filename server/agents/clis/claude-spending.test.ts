import { expect, it } from 'vitest';
import { NO_USAGE, type Usage } from '@/server/domain/runs/usage';
import { DEFAULT_CONFIG } from '@/server/domain/settings/config';
import { createMeter } from '@/server/models/meter';
import { ClaudeSpending } from './claude-spending';

it('leaves as known only the cost of priced calls, when it is stopped before its own total', () => {
  const recorded: Usage[] = [];
  const meter = createMeter({ spent: NO_USAGE, onRecord: (usage) => recorded.push(usage) });
  const spending = new ClaudeSpending({ config: DEFAULT_CONFIG, meter });
  const tokens = { input: 1_000_000, output: 0, cacheRead: 0, cacheWrite: 0 };
  for (const model of ['claude-opus-5-6', 'claude-unlisted'])
    spending.follow({ kind: 'call_start', model, tokens });

  spending.settle(undefined);

  expect(meter.spent()).toMatchObject({ calls: 2, inputTokens: 2_000_000, costUsd: null });
  expect(recorded.reduce((sum, { costUsd }) => sum + (costUsd ?? 0), 0)).toBeCloseTo(4);
});
