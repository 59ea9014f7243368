import type { Entries, Settings } from '@/components/settings/draft';
import { isSameConvention, type Convention } from '@/server/domain/settings/conventions';
import { HIDDEN_VALUE } from '@/server/domain/settings/settings-changes';

type Saved = Pick<Settings, 'own' | 'inherited' | 'inheritedConventions'>;

/** Conventions add up, so a copy of an inherited one would be there twice. */
function withoutInherited(conventions: Convention[], saved: Saved): Convention[] {
  const isAmong = (one: Convention, others: Convention[]): boolean =>
    others.some((other) => isSameConvention(one, other));
  const own = (saved.own.conventions ?? []) as Convention[];
  return conventions.filter(
    (one) => isAmong(one, own) || !isAmong(one, saved.inheritedConventions),
  );
}

/** A file's values, by dotted key, as if a person had typed them in. */
export function importedEntries(
  saved: Saved,
  imported: Record<string, unknown>,
): { entries: Entries; keptWebhook: boolean } {
  const values = { ...imported };
  // No export holds the URL, so an empty one in a file is no wish to lose it.
  const hasWebhook = { ...saved.inherited, ...saved.own }.webhook_url === HIDDEN_VALUE;
  const keptWebhook = hasWebhook && values.webhook_url === null;
  if (keptWebhook) delete values.webhook_url;
  if (values.conventions)
    values.conventions = withoutInherited(values.conventions as Convention[], saved);
  const entries: Entries = Object.fromEntries(
    Object.entries(values).map(([key, input]) => [key, { kind: 'typed', input }]),
  );
  return { entries, keptWebhook };
}
