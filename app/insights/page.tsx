'use client';

import { useQuery } from '@tanstack/react-query';
import type { ReactElement } from 'react';
import { useTRPC } from '@/components/api/trpc';
import { CoverageSection } from '@/components/coverage/coverage-section';
import { InsightSections } from '@/components/insights/insight-sections';
import { PERIOD_LABELS } from '@/components/insights/period-labels';
import { ScopeSelect, useScope } from '@/components/settings/scope-select';
import { Select } from '@/components/ui/input';
import { PageHeader } from '@/components/ui/page-header';
import { QueryState } from '@/components/ui/query-state';
import { useUrlState } from '@/components/ui/url-state';
import { PERIODS, type Period } from '@/server/domain/insights/period';

export default function InsightsPage(): ReactElement {
  const repositoryId = useScope();
  const [period, setPeriod] = useUrlState('period', '30d', PERIODS);
  const query = useQuery(useTRPC().insights.get.queryOptions({ repositoryId, period }));
  return (
    <>
      <PageHeader
        title="Insights"
        description="What reviews found, how fixes fared and what they cost."
        actions={
          <>
            <ScopeSelect />
            <Select
              aria-label="Period"
              value={period}
              onChange={(event) => setPeriod(event.target.value as Period)}
            >
              {PERIODS.map((value) => (
                <option key={value} value={value}>
                  {PERIOD_LABELS[value]}
                </option>
              ))}
            </Select>
          </>
        }
      />
      <div className="space-y-8">
        <QueryState query={query}>
          {(insights) => <InsightSections insights={insights} />}
        </QueryState>
        <CoverageSection repositoryId={repositoryId} period={period} />
      </div>
    </>
  );
}
