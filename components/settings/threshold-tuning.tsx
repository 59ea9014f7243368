import { useQuery } from '@tanstack/react-query';
import type { ReactElement } from 'react';
import { useTRPC } from '@/components/api/trpc';
import { QueryState } from '@/components/ui/query-state';
import { THRESHOLD_KEYS, type Thresholds } from '@/server/domain/settings/threshold-preview';
import { ConfidenceAdvice } from './confidence-advice';
import { EvaluationResults } from './evaluation/evaluation-results';
import { ThresholdEffect } from './threshold-effect';
import type { Draft } from './use-draft';

function thresholdsOf({ states }: Draft, which: 'saved' | 'value'): Thresholds {
  const own = states.filter(({ field }) => THRESHOLD_KEYS.some((key) => key === field.key));
  return Object.fromEntries(own.map((state) => [state.field.key, state[which]])) as Thresholds;
}

export function ThresholdTuning(props: {
  repositoryId: string | null;
  draft: Draft;
}): ReactElement {
  const { repositoryId, draft } = props;
  const query = useQuery(useTRPC().settings.findingGroups.queryOptions({ repositoryId }));
  const [saved, drafted] = [thresholdsOf(draft, 'saved'), thresholdsOf(draft, 'value')];
  return (
    <QueryState query={query}>
      {(groups) => (
        <>
          <ThresholdEffect groups={groups} saved={saved} drafted={drafted} />
          <EvaluationResults repositoryId={repositoryId} drafted={drafted} />
          <ConfidenceAdvice
            groups={groups}
            savedConfidence={saved.confidence_threshold}
            drafted={drafted}
            onUse={(input) => draft.edit({ confidence_threshold: { kind: 'typed', input } })}
          />
        </>
      )}
    </QueryState>
  );
}
