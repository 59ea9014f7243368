import { useQuery } from '@tanstack/react-query';
import type { ReactElement } from 'react';
import { useTRPC } from '@/components/api/trpc';
import { Notice } from '@/components/ui/notice';
import { unknownRuleWarnings } from '@/server/domain/settings/unknown-rules';

/** A warning and not an error, since a repository may bring a rule of its own later. */
export function UnknownRules(props: { repositoryId: string | null; ids: string[] }): ReactElement {
  const { repositoryId, ids } = props;
  const { data: known } = useQuery(
    useTRPC().settings.ruleIds.queryOptions({ repositoryId }, { enabled: ids.length > 0 }),
  );
  const warnings = known ? unknownRuleWarnings(ids, known) : [];
  return (
    <div aria-live="polite" className="col-span-full empty:-mt-2">
      {warnings.length > 0 && <Notice tone="warning">{warnings.join('\n')}</Notice>}
    </div>
  );
}
