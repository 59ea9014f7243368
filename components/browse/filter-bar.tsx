'use client';

import { useQuery } from '@tanstack/react-query';
import clsx from 'clsx';
import { ListFilter, Search, X } from 'lucide-react';
import { useSearchParams } from 'next/navigation';
import { useId, useRef, useState, type ReactElement, type ReactNode } from 'react';
import { flushSync } from 'react-dom';
import type { z } from 'zod';
import { useTRPC } from '@/components/api/trpc';
import { Button } from '@/components/ui/button';
import { useHotkey } from '@/components/ui/hotkeys';
import { Select } from '@/components/ui/input';
import { KeyHint } from '@/components/ui/kbd';
import { setUrlParams } from '@/components/ui/url-state';
import { SORTS, type Sort } from '@/server/domain/list-filters';
import { BadValues } from './bad-values';
import { FIRST_PAGE, setFilters, useFilterNames } from './list-url';
import { valuesIn } from './read-filters';
import { FILTER_WIDTH, SelectFilter } from './select-filter';
import { TextFilter } from './text-filter';

const SORT_LABELS: Record<Sort, string> = {
  newest: 'Newest first',
  oldest: 'Oldest first',
  priority: 'By priority',
};

/** The `repository` and `branch` parameters. */
function PlaceFilters(): ReactElement {
  const trpc = useTRPC();
  const suggestions = useId();
  const repository = valuesIn(useSearchParams(), 'repository');
  const repositories = useQuery(trpc.repositories.list.queryOptions()).data;
  const branches = useQuery(trpc.browse.branches.queryOptions({ repository })).data ?? [];
  const options = (repositories ?? []).map(({ id, name }) => ({ value: id, label: name }));
  return (
    <>
      {repositories?.length !== 0 && (
        <SelectFilter name="repository" label="Repository" options={options} />
      )}
      <TextFilter
        name="branch"
        aria-label="Branch"
        placeholder="Branch"
        title="A name or a part of one. Put commas between several."
        list={suggestions}
        className={clsx(
          FILTER_WIDTH,
          'w-32 not-placeholder-shown:border-accent not-placeholder-shown:bg-accent-soft',
        )}
      />
      <datalist id={suggestions}>
        {branches.map((branch) => (
          <option key={branch}>{branch}</option>
        ))}
      </datalist>
    </>
  );
}

function SearchField({ label }: { label: string }): ReactElement {
  const field = useRef<HTMLInputElement>(null);
  useHotkey('/', label, () => field.current?.select());
  return (
    <div className="relative flex min-w-40 flex-1 basis-full items-center xl:basis-0">
      <Search className="pointer-events-none absolute left-2.5 size-3.5 text-muted" />
      <TextFilter
        ref={field}
        name="q"
        aria-label={label}
        placeholder={label}
        className="w-full px-8"
      />
      <span className="pointer-events-none absolute right-2 flex text-muted">
        <KeyHint>/</KeyHint>
      </span>
    </div>
  );
}

function SortSelect({ schema }: { schema: z.ZodObject }): ReactElement {
  const given = useSearchParams().get('sort');
  const sorts = SORTS.filter((sort) => schema.safeParse({ sort }).success);
  return (
    <Select
      aria-label="Sort"
      className={clsx(FILTER_WIDTH, 'ml-auto')}
      value={sorts.find((sort) => sort === given) ?? 'newest'}
      onChange={({ target: { value } }) => setFilters({ sort: value === 'newest' ? null : value })}
    >
      {sorts.map((sort) => (
        <option key={sort} value={sort}>
          {SORT_LABELS[sort]}
        </option>
      ))}
    </Select>
  );
}

/** The order stays. */
export function ClearFilters({ variant }: { variant?: 'ghost' }): ReactElement {
  const cleared = Object.fromEntries(useFilterNames().map((name) => [name, null]));
  return (
    <Button
      variant={variant}
      icon={X}
      onClick={() => setUrlParams({ ...cleared, ...FIRST_PAGE }, 'push')}
    >
      {variant ? 'Clear' : 'Clear filters'}
    </Button>
  );
}

/** Filters that few people need. They show once asked for, or while one of `names` is in use. */
export function MoreFilters(props: { names: string[]; children: ReactNode }): ReactNode {
  const isUsed = useFilterNames().some((name) => props.names.includes(name));
  const [isShown, setShown] = useState(isUsed);
  const shown = useRef<HTMLDivElement>(null);
  if (isUsed && !isShown) setShown(true);
  if (isShown) {
    return (
      <div ref={shown} className="contents">
        {props.children}
      </div>
    );
  }

  function show(): void {
    flushSync(() => setShown(true));
    shown.current?.querySelector('button')?.focus();
  }

  return (
    <Button variant="ghost" icon={ListFilter} onClick={show}>
      More filters
    </Button>
  );
}

interface FilterBarProps {
  /** Labels the field for the `q` parameter. */
  search: string;
  /** The list's input. */
  schema: z.ZodObject;
  /** The filters beside those for the repository and the branch. */
  children: ReactNode;
}

export function FilterBar({ search, schema, children }: FilterBarProps): ReactElement {
  const isFiltered = useFilterNames().length > 0;
  return (
    <>
      <search className="mb-4 flex flex-wrap items-center gap-2">
        <SearchField label={search} />
        <PlaceFilters />
        {children}
        {isFiltered && <ClearFilters variant="ghost" />}
        <SortSelect schema={schema} />
      </search>
      <BadValues schema={schema} />
    </>
  );
}
