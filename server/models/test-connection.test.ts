import { expect, test } from 'vitest';
import { DEFAULT_CONFIG } from '@/server/domain/settings/config';
import { modelForTest } from '@/testing/review-branch';
import { testConnection } from './test-connection';

test('says of each configured model whether it can be used, without calling it', async () => {
  const server = await modelForTest();
  server.catalogue = {
    'claude-old': { lifecycle: 'deprecated', retires_at: '2027-01-22T00:00:00Z' },
    'claude-gone': { lifecycle: 'retired' },
    'gpt-test': {},
  };
  const models = {
    review: ['claude-old', 'claude-gone', 'claude-typo'],
    fix: ['gpt-test', 'gemini-x', 'claude-old'],
  };
  const env = { ...server.env, ...server.openAiEnv };
  const unknown = { lifecycle: null, retiresAt: null };

  expect(await testConnection({ config: { ...DEFAULT_CONFIG, models }, env })).toEqual([
    {
      model: 'claude-old',
      ok: true,
      reason: null,
      lifecycle: 'deprecated',
      retiresAt: '2027-01-22T00:00:00Z',
    },
    {
      model: 'claude-gone',
      ok: false,
      reason: 'claude-gone is retired. Name a current model.',
      lifecycle: 'retired',
      retiresAt: null,
    },
    {
      model: 'claude-typo',
      ok: false,
      reason: expect.stringContaining('does not know the model'),
      ...unknown,
    },
    { model: 'gpt-test', ok: true, reason: null, ...unknown },
    {
      model: 'gemini-x',
      ok: false,
      reason: expect.stringContaining('needs GEMINI_API_KEY'),
      ...unknown,
    },
  ]);
  expect(server.requests).toEqual([]);
});
