'use client';

import { useQuery } from '@tanstack/react-query';
import { useSearchParams } from 'next/navigation';
import type { ReactElement } from 'react';
import type { z } from 'zod';
import { useTRPC } from '@/components/api/trpc';
import { Button } from '@/components/ui/button';
import { Notice } from '@/components/ui/notice';
import { useIsHydrated } from '@/components/ui/use-is-hydrated';
import { LONGEST_SEARCH, valuesOf, type Filter } from '@/server/domain/list-filters';
import { FIRST_PAGE, setFilters } from './list-url';
import { readFilters, valuesIn, type BadValue } from './read-filters';

function describe({ name, value, isFilter }: BadValue): string {
  if (!isFilter) return `This list has no filter “${name}”, so it is ignored.`;
  if (name === 'repository') return `There is no repository “${value}”, so it matches nothing.`;
  if (name === 'q') return `The search is over ${LONGEST_SEARCH} characters, so it is ignored.`;
  if (name in FIRST_PAGE) return `“${value}” names no page, so this is the first.`;
  return `“${value}” is not a value of “${name}”, so it is ignored.`;
}

/** Says what in the address the list cannot use, which would otherwise pass for a filter. */
export function BadValues({ schema }: { schema: z.ZodObject }): ReactElement | null {
  const params = useSearchParams();
  const repositories = useQuery(useTRPC().repositories.list.queryOptions()).data;
  const unknown = valuesIn(params, 'repository')
    .filter((value) => repositories?.every(({ id }) => id !== value))
    .map((value) => ({ name: 'repository', value, isFilter: true }));
  const { filters, bad: refused } = readFilters(schema, params);
  const bad = [...refused, ...unknown];
  if (!useIsHydrated() || bad.length === 0) return null;

  function remove(): void {
    const kept = bad.map(({ name }) => {
      const values = valuesOf(filters[name] as Filter);
      const isGood = (value: string): boolean => !unknown.some((one) => one.value === value);
      return [name, values.filter(isGood).join(',')];
    });
    setFilters(Object.fromEntries(kept));
  }

  return (
    <Notice
      tone="warning"
      title="Part of this address is not valid"
      className="mb-4"
      action={
        <Button size="sm" onClick={remove}>
          Remove it
        </Button>
      }
    >
      {[...new Set(bad.map(describe))].join('\n')}
    </Notice>
  );
}
