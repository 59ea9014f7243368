import { expect, it } from 'vitest';
import { DEFAULT_CONFIG } from '@/server/domain/settings/config';
import { flattenLayer } from '@/server/domain/settings/config-layers';
import { editOf, fieldStates } from './draft';

it('sends only what differs from what is saved', () => {
  const own = { approval: 'auto', budget_usd: 5, webhook_url: '[hidden]' };
  const states = fieldStates(
    { own, inherited: flattenLayer(DEFAULT_CONFIG) },
    {
      confidence_threshold: { kind: 'typed', input: '80' },
      max_fix_iterations: { kind: 'typed', input: 3 },
      'scope_check.max_file_changes': { kind: 'typed', input: '4' },
      budget_usd: { kind: 'typed', input: '' },
      approval: { kind: 'inherit' },
      checks: { kind: 'inherit' },
    },
  );
  expect(editOf(states)).toEqual({
    set: { scope_check: { max_file_changes: 4 }, budget_usd: null },
    reset: ['approval'],
  });
});
