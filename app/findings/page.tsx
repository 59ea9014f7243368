'use client';

import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { ScanSearch } from 'lucide-react';
import type { ReactElement } from 'react';
import { useTRPC } from '@/components/api/trpc';
import { FilterBar } from '@/components/browse/filter-bar';
import { FindingFilters } from '@/components/browse/finding-filters';
import { FindingRow } from '@/components/browse/finding-row';
import { useListFilters } from '@/components/browse/list-url';
import { NothingYet } from '@/components/browse/nothing-yet';
import { PagedList } from '@/components/browse/paged-list';
import { SelectFilter } from '@/components/browse/select-filter';
import { SelectionBar } from '@/components/browse/selection/selection-bar';
import { useSelection } from '@/components/browse/selection/use-selection';
import { PageHeader } from '@/components/ui/page-header';
import { FINDING_STATUSES } from '@/server/domain/findings/finding';
import { findingListSchema } from '@/server/domain/list-filters';

export default function FindingsPage(): ReactElement {
  const filters = useListFilters(findingListSchema);
  const query = useQuery(
    useTRPC().browse.findings.queryOptions(filters, { placeholderData: keepPreviousData }),
  );
  const selection = useSelection(query.data?.rows ?? []);
  const empty = (
    <NothingYet icon={ScanSearch} title="No findings">
      What the latest review of each branch found is listed here.
    </NothingYet>
  );
  return (
    <>
      <PageHeader title="Findings" />
      <FilterBar search="Search findings" schema={findingListSchema}>
        <FindingFilters statuses={FINDING_STATUSES}>
          <SelectFilter
            name="evidence"
            label="Evidence"
            options={[{ value: 'shown', label: 'Shown by a test' }]}
          />
          <SelectFilter
            name="scope"
            label="History"
            options={[{ value: 'all', label: 'With earlier reviews' }]}
          />
        </FindingFilters>
      </FilterBar>
      <PagedList noun="finding" query={query} empty={empty}>
        {(finding) => <FindingRow finding={finding} selection={selection} />}
      </PagedList>
      <SelectionBar {...selection} />
    </>
  );
}
