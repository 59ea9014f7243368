import { expect, it } from 'vitest';
import { editOf, fieldStates } from '@/components/settings/draft';
import { DEFAULT_CONFIG } from '@/server/domain/settings/config';
import { flattenLayer } from '@/server/domain/settings/config-layers';
import { importedEntries } from './imported-entries';

it('changes only what differs, and never erases a webhook', () => {
  const cents = { text: 'Money is in cents.' };
  const saved = {
    own: { webhook_url: '[hidden]', checks: [{ run: 'make' }] },
    inherited: flattenLayer(DEFAULT_CONFIG),
    inheritedConventions: [{ ...cents, from: 'global' as const }],
  };
  const { entries, keptWebhook } = importedEntries(saved, {
    ...saved.inherited,
    checks: [{ run: 'make' }],
    conventions: [cents],
    max_fix_iterations: 9,
  });
  expect(keptWebhook).toBe(true);
  expect(editOf(fieldStates(saved, entries))).toEqual({
    set: { max_fix_iterations: 9 },
    reset: [],
  });
});
