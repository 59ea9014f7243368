'use client';

import type { UseQueryResult } from '@tanstack/react-query';
import { SearchX } from 'lucide-react';
import { useSearchParams } from 'next/navigation';
import { Fragment, type ReactElement, type ReactNode } from 'react';
import { List } from '@/components/ui/list';
import { useListNavigation } from '@/components/ui/list-navigation';
import { QueryState } from '@/components/ui/query-state';
import { EmptyState } from '@/components/ui/states';
import type { Page } from '@/server/domain/list-filters';
import { ClearFilters } from './filter-bar';
import { Pager } from './pager';

interface PagedListProps<Row> {
  /** Such as "finding". */
  noun: string;
  query: UseQueryResult<Page<Row>, { message: string }>;
  /** Shown when there is nothing at all, as opposed to nothing that matches. */
  empty: ReactNode;
  children: (row: Row) => ReactNode;
}

/** A page of rows with `j` and `k`, its pager, and its loading, failed and empty states. */
export function PagedList<Row extends { id: string }>(props: PagedListProps<Row>): ReactElement {
  const { noun, query, empty, children } = props;
  const isNarrowed = [...useSearchParams().keys()].some((name) => name !== 'sort');
  useListNavigation(noun);
  const nothing = isNarrowed ? (
    <EmptyState icon={SearchX} title={`No ${noun} matches`} action={<ClearFilters />}>
      Search looks for whole words, and the last may be unfinished. Try fewer words or filters.
    </EmptyState>
  ) : (
    empty
  );
  return (
    <QueryState query={query}>
      {({ rows, ...cursors }) => (
        <div aria-busy={query.isPlaceholderData}>
          {rows.length === 0 ? (
            nothing
          ) : (
            <List aria-label={`${noun}s`}>
              {rows.map((row) => (
                <Fragment key={row.id}>{children(row)}</Fragment>
              ))}
            </List>
          )}
          <Pager {...cursors} />
        </div>
      )}
    </QueryState>
  );
}
