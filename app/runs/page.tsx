'use client';

import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { Workflow } from 'lucide-react';
import type { ReactElement } from 'react';
import { useTRPC } from '@/components/api/trpc';
import { FilterBar } from '@/components/browse/filter-bar';
import { useListFilters } from '@/components/browse/list-url';
import { PagedList } from '@/components/browse/paged-list';
import { SelectFilter } from '@/components/browse/select-filter';
import { NewReviewButton } from '@/components/runs/new-review-button';
import { RunRow } from '@/components/runs/run-row';
import { PageHeader } from '@/components/ui/page-header';
import { EmptyState } from '@/components/ui/states';
import { runListSchema } from '@/server/domain/list-filters';
import { RUN_STATES, STATE_LABELS } from '@/server/domain/runs/state-machine';

const STATES = RUN_STATES.map((value) => ({ value, label: STATE_LABELS[value] }));

export default function RunsPage(): ReactElement {
  const filters = useListFilters(runListSchema);
  const runs = useQuery(
    useTRPC().runs.list.queryOptions(filters, { placeholderData: keepPreviousData }),
  );
  return (
    <>
      <PageHeader title="Runs" actions={<NewReviewButton />} />
      <FilterBar search="Search runs" schema={runListSchema}>
        <SelectFilter name="status" label="State" options={STATES} />
      </FilterBar>
      <PagedList
        noun="run"
        query={runs}
        empty={
          <EmptyState icon={Workflow} title="No runs yet">
            A run takes one change from its review to a proven fix. Start one with “New review”.
          </EmptyState>
        }
      >
        {(run) => <RunRow run={run} />}
      </PagedList>
    </>
  );
}
